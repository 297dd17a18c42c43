"""The chess clock's pictures."""

from tabletimer.rules.play import RESULT, Play
from tabletimer.rules.setup import Setup
from tabletimer.screens.game import Game
from tabletimer.screens.questions import draw_question
from tabletimer.ui import widgets
from tabletimer.ui.canvas import CENTRE, RIGHT, WIDTH, Canvas
from tabletimer.ui.clock import draw_clock_header, duration, minutes
from tabletimer.ui.fonts import SMALL, TALL
from tabletimer.ui.tunes import CUE, KEY

from .clock import NEXT_PERIOD, TENTHS_UNDER_MS, ChessClock
from .control import BYOYOMI, HOURGLASS, QUESTIONS, answers_in_use
from .rules import MOVE, ChessPlay

_HALF = WIDTH // 2
_BONUS_SIGNS = ("+", " d", " b")  # by mode, as players write them


class Chess(Game):
    layout = 2
    questions = QUESTIONS
    keeps_recent = True
    tunes = {MOVE: (KEY, 3136, 25), NEXT_PERIOD: (CUE, 3520, 90, 2637, 90, 1760, 100)}

    def new_play(self) -> ChessPlay:
        return ChessPlay(self.answers)

    def describe_setup(self, canvas: Canvas, answers: dict[str, int]) -> str:
        answers = answers_in_use(answers)
        text = _time_control(answers)
        if answers["moves"]:
            return canvas.say("recent.added", text, _in_minutes(answers["added"]), answers["moves"])
        return canvas.say("recent.hourglass", text) if answers["mode"] == HOURGLASS else text

    def draw_setup(self, canvas: Canvas, asking: Setup) -> None:
        answers = dict(asking.answers)
        answers[asking.question.name] = asking.choice.value
        # With no time, the last setup's mode and bonus may no longer be possible.
        known = "mode" in answers and (answers["time"] or asking.index > 2)
        draw_question(canvas, self.screen(), asking, _time_control(answers) if known else "")

    def draw_play(self, canvas: Canvas, play: Play) -> None:
        assert isinstance(play, ChessPlay)
        clocks = play.clocks
        if play.step == RESULT:
            widgets.header(canvas, canvas.say("result." + play.flag()))
            marked = play.flag() != "none"
            widgets.hints(canvas, "result.flag.hint" if marked else "result.hint")
        else:
            _draw_header(canvas, clocks)
            marked = clocks.started()
            widgets.hints(canvas, play.hint_key())
        for side in (0, 1):
            _draw_side(canvas, clocks, side, marked and side == clocks.side)


def _draw_header(canvas: Canvas, clocks: ChessClock) -> None:
    move, delay_ms = clocks.moves[clocks.side] + 1, clocks.delay_left_ms()
    title = canvas.say("sheet.round", move) if clocks.started() else canvas.say("play.ready")
    if clocks.started() and move <= clocks.added_after_move:
        title += f"/{clocks.added_after_move}"
    aside = ""
    if delay_ms:
        aside = canvas.say("play.delay", (delay_ms + 999) // 1000)
    elif clocks.in_period(clocks.side):
        aside = canvas.say("mode.byoyomi")
    draw_clock_header(canvas, clocks, title, aside)


def _draw_side(canvas: Canvas, clocks: ChessClock, side: int, marked: bool) -> None:
    """Its time, over a dash for each byo-yomi period that it has."""
    left, ink = side * _HALF, 0 if marked else 1
    if marked:
        canvas.rect(left, 17, _HALF, 38, 1, True)
    middle, seconds, periods = left + _HALF // 2, clocks.seconds_of(side), clocks.periods_of(side)
    text = duration(seconds)
    if clocks.left_ms(side) < TENTHS_UNDER_MS:
        tenths = (clocks.left_ms(side) + 99) // 100
        text = f"{tenths // 10}.{tenths % 10}"
    top = 18 if clocks.periods else 20
    for period in range(periods):
        canvas.rect(middle - 3 * periods + 6 * period + 1, 51, 4, 3, ink, True)
    if text[1] == "h":  # the seconds show that it runs
        canvas.write(SMALL, f"{seconds % 60:02d}", left + _HALF - 1, top + 25, RIGHT, ink)
        middle -= 5
    canvas.write(TALL, text, middle, top, CENTRE, ink)


def _in_minutes(time_s: int) -> str:
    return minutes(time_s) if time_s % 60 else str(time_s // 60)


def _time_control(answers: dict[str, int]) -> str:
    """Such as 3+2; 5/3 d2 with time odds and a delay; or 10+3x30 with byo-yomi."""
    text, mode = _in_minutes(answers["time"]), answers["mode"]
    if answers["right_time"]:
        text += "/" + _in_minutes(answers["right_time"])
    if mode == BYOYOMI:
        return f"{text}+{answers['periods']}x{answers['period']}"
    return text if mode == HOURGLASS else text + _BONUS_SIGNS[mode] + str(answers["bonus"])


ACTIVITY = Chess
