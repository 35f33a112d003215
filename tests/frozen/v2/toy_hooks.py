from toy import source


def constant(value):
    return source.Const.new(value)


def equal(a, b):
    return source.Equal.new(a, b)


def differ(a, b):
    return source.Not.new(equal(a, b))


def scaled(variable, value):
    return constant(8 * value)
