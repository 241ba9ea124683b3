"""The array routines that cut a raw text into signs quickly. They hold no rule about what a letter is."""
