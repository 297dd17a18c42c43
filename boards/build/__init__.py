"""Packs the program: compiled code, strings, pictures and fonts. It checks, so that the box need not."""
