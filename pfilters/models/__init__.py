"""The one network class with its files, and n-gram language models."""
