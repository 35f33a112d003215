"""List the changes between two versions of a schema, and what each one breaks.

`versions` reads them, `pairing` finds what became of each definition, and `compare`
judges the differences. `arguments` tells it what `new` makes of a value, and `defaults`
what a field that was not stored loads as.
"""
