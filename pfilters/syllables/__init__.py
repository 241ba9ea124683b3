"""Syllabaries: which signs share a consonant, and which a vowel."""
