"""`tabletimer bench`. The method is in docs/internals.md."""
