"""The score sheet's pictures."""

from tabletimer.screens.game import Game
from tabletimer.ui import scoreboard, widgets
from tabletimer.ui.canvas import CENTRE
from tabletimer.ui.fonts import MEDIUM, TALL

from .rules import QUESTIONS, ScoresPlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.play import Play
    from tabletimer.ui.canvas import Canvas


class Scores(Game):
    questions = QUESTIONS

    def new_play(self) -> ScoresPlay:
        return ScoresPlay(self.answers)

    def draw_play(self, canvas: "Canvas", play: "Play") -> None:
        assert isinstance(play, ScoresPlay)
        if not play.choice:
            scoreboard.draw_result(canvas, play)
            return
        player, points = play.player(), play.choice.label()
        widgets.header(canvas, canvas.say("player", player), canvas.say("round", play.round()))
        if len(play.totals) <= 4:
            scoreboard.draw_badge(canvas, player, TALL)
            canvas.write(TALL, points, 46, 20, CENTRE)
            left = 78
        else:  # the totals take two columns
            scoreboard.draw_badge(canvas, player, MEDIUM)
            canvas.write(MEDIUM, points, 23, 38, CENTRE)
            left = 48
        scoreboard.draw_board(canvas, play.totals, left, player, play.leaders())
        # The first player's screen has room to tell of something else.
        widgets.hints(canvas, "enter.hint" if player == 1 and play.round() > 1 else "question.hint")


ACTIVITY = Scores
