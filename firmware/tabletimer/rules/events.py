"""What just happened. Rules return one of these, or an event of the game's own that has a tune."""

NOTHING = ""
RESULT = "result"  # no event, but the name of every game's last step

# Sounds: ui.tunes has one for each, but the settings have the sweep.
CLICK = "click"
CONFIRM = "confirm"
UNDO = "undo"
REFUSE = "refuse"
START = "start"
PAUSE = "pause"
RESUME = "resume"
WARNING = "warning"
TICK = "tick"
ALARM = "alarm"
REMIND = "remind"
WORD = "word"
BELL = "bell"
ERROR = "error"
SLIDE = "slide"
ESCAPE = "escape"
CURE = "cure"
DEFEAT = "defeat"
SWEEP = "sweep"
NO_DISPLAY = "no_display"

# Commands to the shell. They have no sound of their own.
SECOND = "second"  # draw the clock again
FLASH = "flash"  # invert the panel, or stop inverting it
TIME_UP = "time_up"  # go on to the next step
ROLL_OVER = "roll_over"  # go on to the next step at once, with the alarm sounding over it
LEAVE = "leave"  # step out of a first screen
