"""Nodes, their field types and their reflection. All else builds on this."""
