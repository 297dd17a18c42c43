"""A game of two classes that goes wrong in the way that its setup asks for. Each round is one timer."""

import time

import tabletimer
from tabletimer.rules import events
from tabletimer.rules.play import Play
from tabletimer.rules.setup import Question
from tabletimer.screens.game import Game
from tabletimer.ui.clock import draw_clock

# `stuck` hangs whenever the third round is drawn. The others happen at a press of PLUS.
FAULTS = ("raises", "rambles", "hangs", "starves", "stuck")
HANG_MS = 60_000


class FaultyPlay(Play):
    def __init__(self, fault):
        super().__init__()
        self.fault = fault
        self._show_turn()

    def status(self):
        return {"round": self.position + 1}

    def _show_turn(self):
        self._show("turn", length_s=40)

    def _confirm(self, value):
        self._show_turn()
        return events.CONFIRM

    def _unconfirm(self):
        self._show_turn()

    def _count(self, direction):
        if self.fault == "raises":
            raise ZeroDivisionError("planted")
        if self.fault == "rambles":
            raise ValueError("x" * 4500)
        if self.fault == "starves" and hasattr(tabletimer, "full"):
            raise MemoryError
        if self.fault == "hangs":
            time.sleep_ms(HANG_MS)
        return events.WORD

    def _write(self):
        return [self.position]

    def _read(self, reader):
        self.position = reader.number()
        self._show_turn()


class Faulty(Game):
    questions = (Question("fault", range(len(FAULTS)), 0, FAULTS),)

    def new_play(self):
        return FaultyPlay(FAULTS[self.answers["fault"]])

    def draw_play(self, canvas, play):
        if play.fault == "stuck" and play.position == 2:
            time.sleep_ms(HANG_MS)
        draw_clock(canvas, play.countdown, canvas.say("turn"))


ACTIVITY = Faulty
