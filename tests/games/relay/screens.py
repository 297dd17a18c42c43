"""A game of two classes that tries the kit's corners.

One timer follows another, they score straight from their counts, MINUS counts a 2, and one step only waits.
"""

from tabletimer.rules import events
from tabletimer.rules.play import RESULT, Play
from tabletimer.saving.record import row
from tabletimer.screens.game import Game
from tabletimer.ui import widgets

STEPS = ("first", "second", "rest")


class RelayPlay(Play):
    def __init__(self):
        super().__init__()
        self.points = []
        self._show_step()

    def status(self):
        return {"total": sum(self.points), "counted": sum(self.counted), "steps": self.position}

    def _show_step(self):
        step = STEPS[self.position % 3]
        self._show(RESULT if self.position == 900 else step, length_s=0 if step == "rest" else 20)

    def _confirm(self, value):
        self.points.append(sum(self.counted))
        self._show_step()
        return events.CONFIRM

    def _unconfirm(self):
        self.points.pop()
        self._show_step()

    def _count(self, direction):
        self.counted.append(1 if direction > 0 else 2)
        return events.WORD

    def _write(self):
        return row(self.points)

    def _read(self, reader):
        self.points = reader.any_row()
        self.position = len(self.points)
        self._show_step()


class Relay(Game):
    def new_play(self):
        return RelayPlay()

    def draw_play(self, canvas, play):
        widgets.big_number(canvas, sum(play.points))


ACTIVITY = Relay
