"""ASDL text comes in; a schema goes out. `parse` reads, and `convert` translates."""
