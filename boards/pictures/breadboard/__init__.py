"""The first build, on a breadboard: which holes it uses, and its picture."""
