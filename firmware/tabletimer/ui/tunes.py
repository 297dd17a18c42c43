"""The sound of each event: a priority, then pairs of pitch in Hz (0 is a rest) and length in ms.

Pitches stay near 2 to 4 kHz, where small piezos are loudest.
"""

from micropython import const

from tabletimer.rules import events

# A tune never cuts one of higher priority.
_KEY = const(0)
_CUE = const(1)
_ALARM = const(2)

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
    events.CLICK: (_KEY, _D7, 12),
    events.CONFIRM: (_KEY, _E7, 20, _A7, 30),
    events.UNDO: (_KEY, _C7, 20, _A6, 30),
    events.REFUSE: (_KEY, 440, 40, 0, 20, 440, 40),
    events.SAMPLE: (_KEY, _E7, 50, _A7, 50),
    events.WORD: (_KEY, _G7, 30, _C8, 40),
    events.BELL: (_KEY, _C8, 40, 0, 20, _C8, 90),
    events.ERROR: (_KEY, 1175, 70, 880, 80),
    events.SLIDE: (_KEY, _C8, 50, _A7, 50, _G7, 50, _E7, 60, _C7, 60, _G6, 70, 1319, 80, 1047, 120),
    events.ESCAPE: (_KEY, _C7, 90, 0, 30, _C7, 90, 0, 30, _G7, 180, _E7, 90, _G7, 300),
    events.CURE: (_KEY, _C7, 110, _E7, 110, _G7, 110, _C8, 220, _G7, 110, _C8, 340),
    events.DEFEAT: (_KEY, _C7, 200, 0, 30, 1976, 200, 0, 30, 1865, 200, 0, 30, _A6, 400),
    events.SWEEP: (_KEY, 1000, 200, 1500, 200, 2000, 200, 2500, 200, 3000, 200, 3500, 200, 4000, 200),
    events.NO_DISPLAY: (_KEY, _G6, 300, 0, 100, _G6, 80, 0, 100, _G6, 80),
    events.START: (_CUE, _C7, 35, _G7, 55),
    events.RESUME: (_CUE, _D7, 35, _F7, 55),
    events.PAUSE: (_CUE, _F7, 35, _G6, 55),
    events.WARNING: (_CUE, _G7, 80, _D7, 80, _G7, 80),
    events.TICK: (_CUE, _F7, 60),
    events.ALARM: (_ALARM,) + (_A7, 125, _E7, 125) * 8,
}
