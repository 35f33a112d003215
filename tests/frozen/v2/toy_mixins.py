class Costly:
    __slots__ = ()

    unit = "cycles"
