"""Draws the fonts, the icons and the wiring pictures."""
