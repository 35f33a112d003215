"""What a careless handler, hook or extern might do while an engine runs."""

import gc

import stubgen_runtime as rt


def empty(root):
    """Drop every reference that the nodes under `root` hold."""
    for node in list(rt.structural_walk(root)):
        for field in rt.type_info(node).fields:
            if isinstance(held := getattr(node, field.name), rt.FrozenMap):
                held._entries.clear()
            object.__delattr__(node, field.name)
    gc.collect(0)


class Action:
    """Takes the steps that it has been given, when it is called or compared."""

    def __init__(self, steps, is_equal=False):
        self.steps, self.is_equal = steps, is_equal

    def __call__(self):
        while self.steps:
            self.steps.pop()()

    def __eq__(self, other):
        self()
        return self.is_equal
