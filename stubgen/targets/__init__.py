"""The kinds of package that can be generated."""
