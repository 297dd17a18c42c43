"""Table Timer's firmware."""

VERSION = "1.1.0"
