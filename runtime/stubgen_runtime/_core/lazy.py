"""Stand-ins for modules and hooks, so that any import order works."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import Any


class LazyModule:
    """A module that is imported when one of its attributes is first read."""

    def __init__(self, name: str, package: str | None = None) -> None:
        self.__location = name, package

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("__"):
            raise AttributeError(attribute)  # Tools probe every global for these.
        return getattr(import_module(*self.__location), attribute)


class LazyLayer(LazyModule):
    """A module of the runtime. Its names never change, so each is looked up once."""

    def __getattr__(self, attribute: str) -> Any:
        return vars(self).setdefault(attribute, super().__getattr__(attribute))


class LazyHooks:
    """A hooks module that is imported when one of its functions is first called."""

    def __init__(self, name: str, package: str | None = None) -> None:
        self.__module = LazyModule(name, package)

    def __getattr__(self, name: str) -> LazyHook:
        if name.startswith("__"):
            raise AttributeError(name)
        return LazyHook(self.__module, name)


class LazyHook:
    """One hook. As a method, it gives way to the real function on first use."""

    def __init__(self, module: LazyModule, name: str) -> None:
        self._module = module
        self._name = name

    @cached_property
    def function(self) -> Any:
        try:
            return getattr(self._module, self._name)
        except AttributeError as error:
            # An AttributeError here would read as if the node lacked the method.
            raise ImportError(f"cannot load the hook {self._name}: {error}") from error

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)

    def __set_name__(self, owner: type, attribute: str) -> None:
        self._home = owner, attribute

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        setattr(*self._home, self.function)
        return self.function.__get__(instance, owner)


def hook_name(hook: object) -> str:
    return hook._name if isinstance(hook, LazyHook) else getattr(hook, "__name__", "")


class _WrappedHook:
    """A static method, class method or property that is made when it is first read.

    Made at once, it would keep the stand-in's docstring and have no signature.
    """

    def __init__(self, owner: type, attribute: str, member: Any, hook: LazyHook):
        self._home = owner, attribute
        self._member = member
        self._hook = hook

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        member = self._member
        # The hooks module may be reading the member before it has defined the hook.
        with suppress(ImportError):
            member = type(member)(self._hook.function)
            setattr(*self._home, member)
        return member.__get__(instance, owner)


def defer_wrapped_hooks(cls: type) -> None:
    """Let each member of a new class that wraps a hook give way to the real one."""
    for attribute, member in list(vars(cls).items()):
        if type(member) in (staticmethod, classmethod, property):
            hook = member.fget if type(member) is property else member.__func__
            if isinstance(hook, LazyHook):
                setattr(cls, attribute, _WrappedHook(cls, attribute, member, hook))


class Deferred:
    """A type alias that names a module which may not be imported yet."""

    def __init__(self, make: Callable[[], object]) -> None:
        self.make = make


def settle_aliases(module: ModuleType) -> None:
    """Replace each `Deferred` in a module, now if that works and else on first use."""
    names = vars(module)
    waiting = {name: v for name, v in names.items() if isinstance(v, Deferred)}

    def settle(name: str) -> object:
        if name not in waiting:
            raise AttributeError(
                f"module {module.__name__!r} has no attribute {name!r}"
            )
        return names.setdefault(name, waiting[name].make())

    for name in waiting:
        del names[name]
        names["__getattr__"] = settle
        # An extern's module may be the very one that is importing this package.
        with suppress(AttributeError, ImportError):
            settle(name)
