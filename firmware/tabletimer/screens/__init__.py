"""Buttons to rule calls, and state to a picture."""

# What home always lists, after the games that were chosen. Each names a module here that defines ACTIVITY.
ACTIVITIES = (
    "timer",
    "settings",
)
