"""Run one function on the native core and on pure Python, and compare what it gives.

    def observe(package, seed):          # at the top level of any test file
        return [outcome(rt.to_json, p) for p in programs(package, seed)]

    def test_json(build):
        same_on_both(observe, build(SCHEMA), 7)

Each backend has one worker process, so a crash fails a test and not the whole run.
Arguments and results cross by pickle, and modules by name. Return plain data.
"""

import atexit
import faulthandler
import importlib
import importlib.util
import os
import pickle
import subprocess
import sys
import traceback
from functools import cache
from types import ModuleType

_workers = {}


def outcome(function, /, *args, **kwargs):
    """What a call returns, or else the class, message and notes of what it raises."""
    try:
        return function(*args, **kwargs)
    except Exception as error:  # noqa: BLE001
        return (
            "raised",
            type(error).__name__,
            str(error),
            getattr(error, "__notes__", []),
        )


def same_on_both(function, *args):
    """Assert that `function(*args)` is equal on the two backends, and return it."""
    native, python = (run_on(name, function, *args) for name in ("native", "python"))
    if type(native) is type(python) is list:
        for at, (ours, theirs) in enumerate(zip(native, python)):
            assert ours == theirs, f"item {at}:{_difference(ours, theirs)}"
    assert native == python, _difference(native, python)
    return native


def _difference(native, python):
    """The two, from a little before the place where they part."""
    native, python = repr(native), repr(python)
    at = len(os.path.commonprefix([native, python]))
    shown = slice(max(at - 500, 0), at + 500)
    return f"\nnative {native[shown]}\npython {python[shown]}"


def run_on(backend, function, *args):
    """`function(*args)`, in the worker of `"native"` or `"python"`."""
    worker = _workers.get(backend) or _workers.setdefault(backend, _start(backend))
    arguments = [_Module(a.__name__) if type(a) is ModuleType else a for a in args]
    call = function.__code__.co_filename, function.__name__, arguments
    try:
        pickle.dump((sys.path, pickle.dumps(call)), worker.stdin)
        worker.stdin.flush()
        failure, result = pickle.load(worker.stdout)
    except BaseException as error:
        while _workers:  # The two must keep the same past, such as their singletons.
            _stop(_workers.popitem()[1])
        if isinstance(error, (EOFError, BrokenPipeError)):
            message = f"the {backend} worker died with status {worker.returncode}"
            raise AssertionError(message) from None  # noqa: TRY004
        raise
    assert not failure, f"on the {backend} backend:\n{failure}"
    return result


class _Module:
    def __init__(self, name):
        self.name = name

    def __reduce__(self):
        return importlib.import_module, (self.name,)


def _start(backend):
    # One seed for both, so that sets of strings iterate alike.
    settings = {"PYTHONHASHSEED": "0", "STUBGEN_RUNTIME_PURE": ""}
    if backend == "python":
        # It has no C of ours for a sanitizer to watch.
        settings.update(STUBGEN_RUNTIME_PURE="1", LD_PRELOAD="", PYTHONMALLOC="")
    worker = subprocess.Popen(
        [sys.executable, __file__, backend],
        env=os.environ | settings,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    atexit.register(_stop, worker)
    return worker


def _stop(worker):
    if worker.returncode is None:
        try:
            worker.communicate(timeout=5)
        except subprocess.TimeoutExpired:
            worker.kill()
            worker.communicate()


@cache
def _load(path):
    spec = importlib.util.spec_from_file_location(f"loaded{len(sys.modules)}", path)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _serve(backend):
    faulthandler.enable()
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    while sys.stdin.buffer.peek(1):
        sys.path[:], call = pickle.load(sys.stdin.buffer)
        importlib.invalidate_caches()
        try:
            running = importlib.import_module("stubgen_runtime").BACKEND
            assert running == backend, "the native core is not built; run `make native`"
            path, name, arguments = pickle.loads(call)
            reply = pickle.dumps((None, getattr(_load(path), name)(*arguments)))
        except BaseException:  # noqa: BLE001
            reply = pickle.dumps((traceback.format_exc(), None))
        replies.write(reply)
        replies.flush()


if __name__ == "__main__":
    _serve(sys.argv[1])
