"""Write a schema from dataclasses and attrs classes.

Importing a module runs its code, so `run` starts `probe` in a process of its own, and
the rest works there on the live classes. `convert` is the table of contents.
"""
