"""Writes the firmware's fonts and icons. Run by `make artwork`; the results are committed."""
