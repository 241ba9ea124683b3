"""What counts as a letter."""
