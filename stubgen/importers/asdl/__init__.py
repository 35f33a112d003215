"""Import ASDL: `parse` reads it, and `convert` turns it into schema data."""
