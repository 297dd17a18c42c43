"""What just happened. Rules return one of these, and ui.tunes gives most of them a sound."""

NOTHING = ""
CLICK = "click"
CONFIRM = "confirm"
UNDO = "undo"
REFUSE = "refuse"

START = "start"
PAUSE = "pause"
RESUME = "resume"
SECOND = "second"
WARNING = "warning"
TICK = "tick"
ALARM = "alarm"
FLASH = "flash"
TIME_UP = "time_up"

WORD = "word"
BELL = "bell"
ERROR = "error"
SLIDE = "slide"
ESCAPE = "escape"
CURE = "cure"
DEFEAT = "defeat"

SAMPLE = "sample"
SWEEP = "sweep"
NO_DISPLAY = "no_display"

# BACK on a first screen: whoever owns that screen steps out of it.
LEAVE = "leave"
ERASE = "erase"
