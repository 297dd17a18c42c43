"""Buttons to rule calls, and state to a picture: one module for each activity."""

# What home lists. Each names a module here that defines ACTIVITY.
ACTIVITIES = (
    "gribouille",
    "pilule",
    "timer",
    "settings",
)
