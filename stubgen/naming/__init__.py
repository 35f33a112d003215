"""Spell the model's names, types and defaults as text."""
