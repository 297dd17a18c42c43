"""Buttons to rule calls, and state to a picture."""
