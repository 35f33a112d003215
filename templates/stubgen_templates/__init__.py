"""The Jinja templates of the generator."""
