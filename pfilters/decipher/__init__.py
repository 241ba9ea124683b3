"""Unknown letters and words, mapped onto a known language."""
