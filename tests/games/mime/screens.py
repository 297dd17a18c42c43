"""The setup and the pictures of Mime. Its words are in en.txt and fr.txt."""

from tabletimer.rules.play import Play
from tabletimer.rules.setup import Question
from tabletimer.screens.game import Game
from tabletimer.ui import widgets
from tabletimer.ui.canvas import Canvas
from tabletimer.ui.clock import draw_clock

from .rules import RoundsPlay


class RoundsGame(Game):
    questions = (Question("rounds", range(1, 10), 3),)

    def new_play(self) -> RoundsPlay:
        return RoundsPlay(self.answers["rounds"])

    def draw_play(self, canvas: Canvas, play: Play) -> None:
        assert isinstance(play, RoundsPlay)
        if play.countdown:
            draw_clock(canvas, play.countdown, canvas.say("play", play.round(), play.rounds))
            widgets.hints(canvas, f"clock.{play.countdown.state}.hint")
        elif play.choice:
            widgets.header(canvas, canvas.say("score"))
            widgets.big_number(canvas, play.choice.value)
            widgets.hints(canvas, "question.hint")
        else:
            widgets.header(canvas, canvas.say("result"))
            widgets.big_number(canvas, sum(play.points))
            widgets.hints(canvas, "result.hint")


ACTIVITY = RoundsGame
