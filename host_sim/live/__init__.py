"""The simulator that a person plays: in a window, in a terminal, or as a demo."""
