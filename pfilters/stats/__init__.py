"""Counts of n-grams and contexts, entropy, PMI and sampling."""
