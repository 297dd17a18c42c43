"""Scenario files: text that plays the device through its buttons. See docs/reference.md."""
