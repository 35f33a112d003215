"""Write a schema for an IR that is defined some other way."""
