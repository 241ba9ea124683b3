"""Guessing what the letters of an alphabet sound like, with no related language."""
