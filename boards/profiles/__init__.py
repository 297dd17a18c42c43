"""Which parts a box has, and on which pins."""
