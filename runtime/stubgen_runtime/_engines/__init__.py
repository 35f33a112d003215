"""What follows a program's structure: equality, hashing, passes and scopes."""
