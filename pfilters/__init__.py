"""Unix filters for texts in an unknown script or cipher."""

__version__ = "0.2.0"
