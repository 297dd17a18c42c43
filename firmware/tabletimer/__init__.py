"""Table Timer's firmware."""

VERSION = "1.0.0"
