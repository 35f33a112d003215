import every_field
import pytest


@pytest.fixture(scope="session")
def assorted(build):
    """The module of `every_field.SCHEMA`."""
    return build(every_field.SCHEMA, hooks=every_field.HOOKS)


@pytest.fixture(scope="session")
def listed(build):
    """The same, with fields that read as lists."""
    return build("sequences: list" + every_field.SCHEMA, hooks=every_field.HOOKS)


@pytest.fixture(scope="session")
def native_only(build):
    """Its twin, for tests that run on one backend. Singletons keep what they were first
    given, so a module that both backends use must have the same past on each."""
    return build(every_field.SCHEMA, hooks=every_field.HOOKS)
