"""The hand-written half of `stubgen_ir`: a module of hooks for each schema file.

The generated classes call these functions. Use the classes, not the hooks.
"""
