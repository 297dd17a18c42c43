"""When to write a save.

A write stops the whole chip, so it waits for a quiet moment. But a power cut may cost only 2 s of presses, or
5 s while a clock runs. So the longer a save has waited, the fewer things it waits for.
"""

from micropython import const

# What a write would disturb, from the least to the most.
NOTHING = const(0)
PRESSING = const(1)  # a button is down or a key sounds, or another press is likely soon
ANSWERING = const(2)  # a press is still being told from chatter or a double tap, or its picture is not ready
TUNE = const(3)  # a sound that would be missed

CHECKPOINT_MS = const(2900)  # a running clock asks for a save after this long
LULL_MS = const(500)  # after a press of PLUS, MINUS or BACK, another is likely for this long
RETRY_MS = const(1000)
SETTLE_AFTER_MS = const(1500)  # since the last press; see hardware/storage.py

# How long a write can take.
_SLOW_WRITE_MS = const(600)  # the flash may need 400 ms for an erase
_USUAL_WRITE_MS = const(250)  # with littlefs tidying up, and erases of the usual length

# When a save stops waiting for each thing, counted from when it was asked for.
_PRESSING_WAIT_MS = const(1150)
_ANSWERING_WAIT_MS = const(1300)
LONGEST_WAIT_MS = const(2000 - _SLOW_WRITE_MS)
# The same, counted from when a running clock was last saved.
_PRESSING_BEHIND_MS = const(3300)
_ANSWERING_BEHIND_MS = const(3500)
_TUNE_BEHIND_MS = const(3900)
_MOST_BEHIND_MS = const(5000 - _SLOW_WRITE_MS - 200)  # a transfer on a stuck bus may come first


def is_time_to_save(waited_ms: int, behind_ms: int, disturbs: int, cue_in_ms: int | None) -> bool:
    """Whether to start a write now.

    The save was asked for `waited_ms` ago. A clock has run for `behind_ms` since it was last saved.
    `cue_in_ms` is the time to its next warning, tick or alarm, and None if no clock is running.
    """
    if behind_ms >= _MOST_BEHIND_MS:
        return True  # when two players' clocks take turns, a cue can be near for minutes on end
    if cue_in_ms is None:
        if waited_ms >= LONGEST_WAIT_MS or behind_ms >= _TUNE_BEHIND_MS:
            return True
    elif behind_ms >= _TUNE_BEHIND_MS:
        return cue_in_ms > _USUAL_WRITE_MS
    elif cue_in_ms <= _SLOW_WRITE_MS:
        return False
    if waited_ms >= _ANSWERING_WAIT_MS or behind_ms >= _ANSWERING_BEHIND_MS:
        return disturbs <= ANSWERING
    if waited_ms >= _PRESSING_WAIT_MS or behind_ms >= _PRESSING_BEHIND_MS:
        return disturbs <= PRESSING
    return disturbs == NOTHING
