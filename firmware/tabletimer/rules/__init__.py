"""Pure state machines: no pixels, pins, clock or files."""
