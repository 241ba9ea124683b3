"""The types that everything shares: Alphabet, Text, Frames, results and errors."""
