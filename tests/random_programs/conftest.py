import pytest
from hypothesis import HealthCheck, Phase, given, settings


@pytest.fixture(scope="session")
def seeded():
    return settings(
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=HealthCheck,
    )


@pytest.fixture(scope="session")
def sample(seeded):
    """`sample(strategy, count)` is a list of what the strategy draws, on a fixed seed."""

    def sample(strategy, count=60):
        found = []

        @settings(seeded, max_examples=count, phases=[Phase.generate])
        @given(strategy)
        def gather(root):
            found.append(root)

        gather()
        return found

    return sample
