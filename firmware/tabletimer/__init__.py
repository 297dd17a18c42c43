"""Table Timer's firmware."""

VERSION = "1.3.0"
