"""What the signs of a raw text are for: letters, their variants, numerals, punctuation and word dividers."""
