"""Draws the glyphs and the pictures of the kit. Run by `make artwork`; the results are committed."""
