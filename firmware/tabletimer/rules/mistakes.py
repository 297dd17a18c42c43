"""What the kit tells the author of a game that breaks one of its rules. This is loaded only then."""

_SAME_ORDER = ". `_read` must read the numbers that `_write` gives, in the same order"

MISTAKES = {
    # In a script
    "no_numbers": "{} has no numbers: it goes from {} to {}, by {}",
    "no_options": "{} has no options, or its default is not one of them",
    "seconds": "{} must last a whole number of seconds, 1 or more, not {}",
    "counts": "{}: counts must be a range that includes 0, such as range(31)",
    "clash": "{} has two arguments that can't go together; see docs/reference.md",
    "in_setup": "SETUP has {}, but it can hold only Number, Seconds and Options",
    "no_step": "yield a Timer, Number, Seconds, Options, Counter or Message, not named result",
    "no_yield": "play_round ends again and again without yielding a step",
    "long_round": "a round has too many steps; see table.continue_round()",
    "scores": "table.scores has {} scores, but the display has room for 12",
    "random": "there is no number from {} to {}",
    "field": "table.{} holds {}, but a table can keep only whole numbers, text, True, None and lists",
    # In what a game saves
    "too_long": "the save is too long to be read back",
    "layout": "the save has layout {}, but the code has {}",
    "number": "the save has {} numbers, but more are read" + _SAME_ORDER,
    "between": "number {} of the save is {}, but it must be from {} to {}" + _SAME_ORDER,
    "one_of": "number {} of the save is {}, but it must be one of the choices" + _SAME_ORDER,
    "finish": "the save has {} numbers, but only {} are read" + _SAME_ORDER,
    "require": "the numbers of the save do not fit together" + _SAME_ORDER,
}
