"""What kind of script a text is written in."""
