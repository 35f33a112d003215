"""What keeps every field of a program: copies, JSON, scripts and pictures."""
