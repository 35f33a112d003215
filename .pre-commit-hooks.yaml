- id: ir-stubgen-check
  name: ir-stubgen check
  description: Fail if a generated package differs from its schema.
  entry: ir-stubgen check
  language: python
  pass_filenames: false
  # pre-commit does not count a deleted file as a change, and that too makes output stale.
  always_run: true
