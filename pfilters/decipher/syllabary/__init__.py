"""Reading a syllabary against a known language that is written in letters. solve.py puts the parts together."""
