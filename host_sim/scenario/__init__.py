"""Scenario files: text that plays the box through its buttons. See docs/reference.md."""
