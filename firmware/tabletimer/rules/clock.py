"""What the shell needs of a clock. A clock is told how much time passed, and never reads the time itself."""

from tabletimer.rules import events

READY = "ready"
RUNNING = "running"
PAUSED = "paused"
OVER = "over"  # buttons wait, until the clock returns events.TIME_UP


def minutes(seconds: int) -> str:
    """Such as 1:30."""
    return f"{seconds // 60}:{seconds % 60:02d}"


def duration(seconds: int) -> str:
    """In five characters at most: 1:30, or from 100 minutes on, 1h40."""
    return minutes(seconds) if seconds < 6000 else minutes(min(seconds // 60, 5999)).replace(":", "h")


def lengths_s() -> list[int]:
    """The plain timer's lengths. Coarser as they grow, so that each is a few presses away."""
    lengths = [5]
    for stride, last in ((5, 60), (15, 120), (30, 300), (60, 5940)):
        lengths.extend(range(lengths[-1] + stride, last + 1, stride))
    return lengths


class Clock:
    state = READY
    ticking = False  # whether it is to be advanced
    due_ms = 1000  # until `advance` next has something to say; at least 1
    untouched_ms = 0  # run since the last press, for a clock that pauses when it has been forgotten

    def started(self) -> bool:
        return self.state != READY

    def seconds(self) -> int:
        raise NotImplementedError

    def advance(self, elapsed_ms: int) -> str:
        """Returns an event once `due_ms` have passed. It is never given more at once.

        A few ms below zero go back to the moment of a press, but never across an event.
        """
        raise NotImplementedError

    def enter(self, state: str) -> None:
        self.state, self.ticking = state, state in (RUNNING, OVER)

    def pause(self) -> str:
        if self.state != RUNNING:
            return events.NOTHING
        self.enter(PAUSED)
        return events.PAUSE

    def cue_in_ms(self) -> int:
        """Until the next thing that must not be late. Slow work is kept clear of it."""
        return self.due_ms

    def ringing(self) -> bool:
        """The alarm stops when this does."""
        return False

    def inverted(self) -> bool:
        """Whether the panel is in the bright half of a flash."""
        return False
