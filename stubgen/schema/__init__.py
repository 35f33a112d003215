"""Read schema files and check their shape: `load`, then `validate` against `spec`."""
