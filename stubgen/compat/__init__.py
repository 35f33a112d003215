"""Two versions of a schema come in; each change, and what it breaks, goes out.

`versions` reads them, `pairing` finds what became of each definition, and `compare`
judges the differences.
"""
