def count(items):
    return len(items)


def not_empty(items):
    if not items:
        raise ValueError("a row needs an item")


def sort(cls, items, **fields):
    return cls.from_fields(tuple(sorted(items, key=lambda dot: dot.size)), **fields)
