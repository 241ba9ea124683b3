"""Scatter plots, in characters and as images."""
