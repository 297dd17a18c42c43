"""The plain timer."""

from micropython import const

from tabletimer.rules import events
from tabletimer.rules.choice import Choice
from tabletimer.rules.clock import lengths_s
from tabletimer.rules.countdown import OVER, Countdown
from tabletimer.saving.record import FORMAT_VERSION
from tabletimer.screens.activity import Activity
from tabletimer.ui import widgets
from tabletimer.ui.clock import draw_clock, duration

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.saving.record import Reader, Saved
    from tabletimer.ui.canvas import Canvas

_FIRST_LENGTH_S = const(25)
_MINUTE_MS = const(60_000)
_LONGEST_MS = const(5_999_000)  # 99:59
_REMIND_EVERY_MS = const(30_000)
_LAST_REMINDER_MS = const(150_000)


def _is_time_to_remind(before_ms: int, now_ms: int) -> bool:
    """One that is more than a second late, as on a phone that slept, is left out."""
    due_ms = now_ms - now_ms % _REMIND_EVERY_MS
    return before_ms < due_ms <= _LAST_REMINDER_MS and now_ms - due_ms < 1000


class Timer(Activity):
    name = "timer"
    layout = 2
    _length: Choice
    _countdown: Countdown

    def __init__(self) -> None:
        self._on_screen = False
        self._last_started_s = _FIRST_LENGTH_S
        self._ended_ms = 0  # left when GO was held, while BACK can bring that back
        self._wiped_ms = 0  # left when BACK reset it, while holding GO can put that back
        self._rung: object = None  # the last countdown that reached zero
        self._rang_ms: int | None = None  # since then, until somebody is back
        self._rewind()

    def choice(self) -> Choice | None:
        return None if self._countdown.started() else self._length

    def clock(self) -> Countdown:
        return self._countdown

    def details(self) -> dict[str, object]:
        return {"rang": "none" if self._rang_ms is None else self._rang_ms // 1000}

    def in_play(self) -> bool:
        return self._on_screen

    def in_progress(self) -> bool:
        return self._countdown.started()

    def draw(self, canvas: "Canvas") -> None:
        rang_ms, state = self._rang_ms, self._countdown.state
        title = (
            canvas.say(self.name) if rang_ms is None else canvas.say("timer.rang", duration(rang_ms // 1000))
        )
        draw_clock(canvas, self._countdown, title)
        if self.choice():
            state = "put_back" if self._wiped_ms else "undo" if self._ended_ms else "choose"
        widgets.hints(canvas, f"timer.{state}.hint")

    def open(self) -> None:
        self._on_screen = True

    def leave(self) -> str:
        self._on_screen, self._ended_ms = False, 0
        if self.choice():
            self._rewind()
        return self._countdown.pause()

    def go(self) -> str:
        self._last_started_s, self._ended_ms, self._wiped_ms = self._length.value, 0, 0
        return self._countdown.toggle()

    def hold_target(self) -> object:
        return None if self.choice() else self._countdown

    def finish(self) -> str:
        self._ended_ms = self._countdown.left_ms
        self._rewind()
        return events.CONFIRM

    def can_put_back(self) -> bool:
        return self._wiped_ms > 0

    def put_back(self) -> str:
        self._pause_at(self._wiped_ms)
        return events.CONFIRM

    def adjust(self, direction: int) -> str:
        countdown = self._countdown
        if self.choice():
            event = self._length.step(direction)
            self._countdown = Countdown(self._length.value)
            return event
        left_ms = countdown.left_ms + direction * _MINUTE_MS
        if countdown.state == OVER:
            return events.NOTHING
        if not 0 < left_ms <= _LONGEST_MS:
            return events.REFUSE
        countdown.length_ms = max(countdown.length_ms, left_ms + 999)  # for the bar
        countdown.set_left(left_ms)
        return events.CLICK

    def time_up(self) -> None:
        self._rewind()

    def back(self) -> str:
        countdown = self._countdown
        if countdown.ticking:
            return events.NOTHING
        if countdown.started():
            self._wiped_ms = countdown.left_ms
            self._rewind()
        elif self._ended_ms:
            self._pause_at(self._ended_ms)
        else:
            return events.LEAVE
        return events.UNDO

    def watch(self, button: str, down: bool) -> bool:
        noticed = down and self._rang_ms is not None
        if noticed:
            self._rang_ms = None
        return noticed

    def advance(self, elapsed_ms: int) -> bool:
        countdown, before_ms = self._countdown, self._rang_ms
        if countdown.state == OVER and countdown is not self._rung:
            self._rung, self._rang_ms = countdown, -countdown.left_ms
        elif before_ms is not None:
            self._rang_ms = max(0, before_ms + elapsed_ms)
            if _is_time_to_remind(before_ms, self._rang_ms):
                self.pending_sound = events.REMIND
            return self._rang_ms // 1000 != before_ms // 1000
        return False

    def snapshot(self) -> "Saved":
        left_ms = 0 if self.choice() else max(1, self._countdown.left_ms)
        saved = [self._on_screen, self._last_started_s, self._length.value, left_ms]
        return saved + [self._ended_ms, self._wiped_ms, self._countdown.length_ms]

    def restore(self, reader: "Reader") -> None:
        if reader.version < FORMAT_VERSION:
            from tabletimer.saving.old_saves import timer_as_today

            reader = timer_as_today(reader)
        self._on_screen, self._last_started_s = reader.flag(), reader.one_of(self._length.values)
        self._length.value = reader.one_of(self._length.values)
        self._countdown, left_ms = Countdown(self._length.value), reader.between(0, _LONGEST_MS)
        if left_ms:
            self._pause_at(left_ms)
        self._ended_ms, self._wiped_ms = reader.between(0, _LONGEST_MS), reader.between(0, _LONGEST_MS)
        if reader.layout > 1:  # the bar's scale, which grows with minutes that are added
            self._countdown.length_ms = reader.between(max(1000, left_ms), _LONGEST_MS + 999)

    def drop_play(self) -> None:
        self._rewind()
        self._wiped_ms = 0
        self.leave()

    def _rewind(self) -> None:
        """Ready again, on the last length started."""
        self._length = Choice(lengths_s(), self._last_started_s)
        self._countdown = Countdown(self._last_started_s)

    def _pause_at(self, left_ms: int) -> None:
        self._rewind()
        self._countdown.length_ms = max(self._countdown.length_ms, left_ms + 999)
        self._countdown.pause_at(left_ms)
        self._ended_ms = self._wiped_ms = 0


ACTIVITY = Timer
