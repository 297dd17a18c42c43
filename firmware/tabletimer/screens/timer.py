"""The plain timer."""

from tabletimer.rules.countdown import READY
from tabletimer.rules.timer import TimerPlay
from tabletimer.screens.activity import Activity
from tabletimer.ui import widgets
from tabletimer.ui.clock import draw_clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.choice import Choice
    from tabletimer.rules.record import Reader
    from tabletimer.ui.canvas import Canvas


class Timer(Activity):
    name = "timer"

    def __init__(self) -> None:
        self._play = TimerPlay()
        self._on_screen = False

    def choice(self) -> "Choice | None":
        return self._play.open_choice()

    def shown_play(self) -> TimerPlay | None:
        return self._play if self._on_screen else None

    def in_progress(self) -> bool:
        return self._play.timing()

    def draw(self, canvas: "Canvas") -> None:
        countdown = self._play.countdown
        assert countdown
        draw_clock(canvas, countdown, canvas.say(self.name))
        widgets.hints(canvas, f"clock.{'choose' if countdown.state == READY else countdown.state}.hint")

    def open(self) -> None:
        self._on_screen = True

    def leave(self) -> str:
        self._on_screen = False
        if not self._play.timing():
            self._play.rewind()
        return self._play.put_down()

    def go(self) -> str:
        return self._play.go()

    def back(self) -> str:
        return self._play.back()

    def snapshot(self) -> list[int]:
        return [int(self._on_screen)] + self._play.snapshot()

    def restore(self, reader: "Reader") -> None:
        self._on_screen = reader.flag()
        self._play.restore(reader)

    def drop_play(self) -> None:
        self._play.rewind()
        self.leave()


ACTIVITY = Timer
