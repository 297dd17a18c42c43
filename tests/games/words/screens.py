"""A TallyPlay of release 1.2, upgraded by copying that release's rules/tally.py into this folder.

On the timer, PLUS counts a word and MINUS spends a joker. The game counts its results.
"""

from tabletimer.rules import events
from tabletimer.rules.choice import Choice
from tabletimer.rules.play import RESULT
from tabletimer.rules.setup import Question
from tabletimer.screens.game import Game
from tabletimer.ui import scoreboard

from .tally import TallyPlay

WORD, JOKER = 1, 2


class WordsPlay(TallyPlay):
    who, steps_per_turn, points, highest_total = "team", 2, range(21), 999
    undo_turns, joins_up_to, can_end_now = 50, 4, True
    jokers = 5

    def status(self):
        return dict(super().status(), words=self.counted.count(WORD), jokers=self.jokers)

    def _show_turn(self, points):
        if self.position % 2:
            self._show("count", Choice(self.points, self.counted.count(WORD) if points is None else points))
        else:
            self._show("turn", None, 30)

    def _count(self, direction):
        self.counted.append(WORD if direction > 0 else JOKER)
        self.jokers -= direction < 0
        return events.WORD

    def _take_back(self, item):
        self.jokers += item == JOKER

    def _write(self):
        return [self.jokers] + super()._write()

    def _read(self, reader):
        self.jokers = reader.number()
        super()._read(reader)


class Words(Game):
    questions = (Question("teams", range(2, 5), 2),)
    results = 0

    def new_play(self):
        return WordsPlay(self.answers["teams"], target=20)

    def draw_play(self, canvas, play):
        if play.step == RESULT:
            scoreboard.draw_result(canvas, play)
        else:
            scoreboard.draw_board(canvas, play.totals, 42, play.player(), play.leaders())

    def record_result(self, play):
        self.results += 1

    def details(self):
        return dict(super().details(), results=self.results)

    def snapshot(self):
        return [self.results] + super().snapshot()

    def restore(self, reader):
        self.results = reader.number()
        super().restore(reader)


ACTIVITY = Words
