from toy import core


def make_type(dtype):
    return core.Type.new(dtype)


def constant(value):
    return core.Const.new(value)


def parse(text):
    return core.Const.new(int(text))


def zero():
    return constant(0)


def add(a, b):
    return core.Add.new(a, b)


def type_of(node):
    return node.ty


def dtype_of(node):
    return node.ty.dtype


def same_type(a, b):
    if a.ty != b.ty:
        raise TypeError("two types")


def negate(cls, *, ty, a):
    return a.a if isinstance(a, cls) else cls.from_fields(ty, a)
