"""The turn clock's pictures."""

from micropython import const

from tabletimer.rules.play import RESULT, Play
from tabletimer.screens.game import Game
from tabletimer.ui import scoreboard, widgets
from tabletimer.ui.canvas import CENTRE, WIDTH, Canvas
from tabletimer.ui.clock import draw_bar, draw_clock_header, duration
from tabletimer.ui.fonts import BIG, TALL
from tabletimer.ui.tunes import CUE

from .clock import MODES, STOPWATCH, TurnClock
from .rules import PASS, QUESTIONS, TurnsPlay

_TIME_LEFT = const(28)  # beside the player's badge
_AFTER_NUMBER = const(")")  # with a colon, player 2's 11:01 would read as 2:11:01


class Turns(Game):
    layout = 2
    questions = QUESTIONS
    tunes = {PASS: (CUE, 3136, 30, 2349, 30, 3520, 40)}
    keeps_recent = True

    def new_play(self) -> TurnsPlay:
        return TurnsPlay(self.answers)

    def next_answers(self) -> dict[str, int]:
        answers, play = dict(self.answers), self.kept_play()
        if isinstance(play, TurnsPlay):
            answers["players"] = play.clocks.players
        return answers

    def describe_setup(self, canvas: Canvas, answers: dict[str, int]) -> str:
        key = "recent." + MODES[answers["mode"]]
        return canvas.say(key, answers["players"], duration(answers["time"]), answers["bonus"])

    def draw_play(self, canvas: Canvas, play: Play) -> None:
        assert isinstance(play, TurnsPlay)
        clock, choice = play.clocks, play.open_choice()
        if play.step == RESULT:
            widgets.header(canvas, canvas.say("result"))
            scoreboard.draw_board(canvas, play.summary()[1], 0, after_number=_AFTER_NUMBER)
            widgets.hints(canvas, "result.hint")
            return
        if choice:
            draw_clock_header(canvas, clock, canvas.say("play.ready"), canvas.say("sheet.round", clock.round))
            scoreboard.draw_badge(canvas, choice.value)
            scoreboard.draw_board(canvas, play.summary()[1], _TIME_LEFT, choice.value, (), _AFTER_NUMBER)
        else:
            _draw_turn(canvas, clock)
        widgets.hints(canvas, play.hint_key())


def _draw_turn(canvas: Canvas, clock: TurnClock) -> None:
    seconds, overdrawn = abs(clock.seconds()), clock.overdrawn()
    title = canvas.say("play.overdrawn") if overdrawn else canvas.say("player", clock.player + 1)
    draw_clock_header(canvas, clock, title, canvas.say("sheet.round", clock.round))
    scoreboard.draw_badge(canvas, clock.player + 1)
    if overdrawn:
        canvas.rect(_TIME_LEFT, 17, WIDTH - _TIME_LEFT, 38, 1, True)
    elif clock.mode != STOPWATCH:
        draw_bar(canvas, seconds, clock.time_s)
    text = "-" * (clock.seconds() < 0) + (str(seconds) if seconds < 60 else duration(seconds))
    font = BIG if len(text) <= 4 and "h" not in text else TALL
    middle = widgets.BODY_MIDDLE - font.height // 2
    canvas.write(font, text, (_TIME_LEFT + WIDTH) // 2, middle, CENTRE, 0 if overdrawn else 1)


ACTIVITY = Turns
