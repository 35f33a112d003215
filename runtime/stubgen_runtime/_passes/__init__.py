"""The tools for writing passes, over the loop of `_engines.rewrite`."""
