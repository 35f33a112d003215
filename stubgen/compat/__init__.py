"""List the changes between two versions of a schema, and what each one breaks.

`versions` reads them, `pairing` finds what became of each definition, and `compare`
judges the differences.
"""
