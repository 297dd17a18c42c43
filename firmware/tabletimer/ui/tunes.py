"""The sound of each event: a priority, then pairs of pitch in Hz (0 is a rest) and length in ms.

Pitches stay near 2 to 4 kHz, where small piezos are loudest.
"""

from micropython import const

from tabletimer.rules import events

# A tune never cuts one of higher priority.
KEY = const(0)
CUE = const(1)
ABOVE_ALL = const(2)

_G6 = const(1568)
_A6 = const(1760)
_C7 = const(2093)
_D7 = const(2349)
_E7 = const(2637)
_F7 = const(2794)
_G7 = const(3136)
_A7 = const(3520)
_C8 = const(4186)

TUNES: dict[str, tuple[int, ...]] = {
    events.CLICK: (KEY, _D7, 12),
    events.CONFIRM: (KEY, _E7, 20, _A7, 30),
    events.UNDO: (KEY, _C7, 20, _A6, 30),
    events.REFUSE: (KEY, 440, 40, 0, 20, 440, 40),
    events.WORD: (KEY, _G7, 30, _C8, 40),
    events.BELL: (KEY, _C8, 40, 0, 20, _C8, 90),
    events.ERROR: (KEY, 1175, 70, 880, 80),
    events.SLIDE: (KEY, _C8, 50, _A7, 50, _G7, 50, _E7, 60, _C7, 60, _G6, 70, 1319, 80, 1047, 120),
    events.ESCAPE: (KEY, _C7, 90, 0, 30, _C7, 90, 0, 30, _G7, 180, _E7, 90, _G7, 300),
    events.CURE: (KEY, _C7, 110, _E7, 110, _G7, 110, _C8, 220, _G7, 110, _C8, 340),
    events.DEFEAT: (KEY, _C7, 200, 0, 30, 1976, 200, 0, 30, 1865, 200, 0, 30, _A6, 400),
    events.NO_DISPLAY: (KEY, _G6, 300, 0, 100, _G6, 80, 0, 100, _G6, 80),
    events.START: (CUE, _C7, 35, _G7, 55),
    events.RESUME: (CUE, _D7, 35, _F7, 55),
    events.PAUSE: (CUE, _F7, 35, _G6, 55),
    events.WARNING: (CUE, _G7, 80, _D7, 80, _G7, 80),
    events.TICK: (CUE, _F7, 60),
    events.REMIND: (CUE,) + (_A7, 125, _E7, 125) * 3,
    events.ALARM: (ABOVE_ALL,) + (_A7, 125, _E7, 125) * 8,
}
