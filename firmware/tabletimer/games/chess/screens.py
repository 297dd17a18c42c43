"""The chess clock's pictures."""

from tabletimer.rules.play import RESULT
from tabletimer.screens.game import Game
from tabletimer.screens.questions import draw_question
from tabletimer.ui import widgets
from tabletimer.ui.canvas import CENTRE, WIDTH
from tabletimer.ui.clock import draw_clock_header, duration, minutes
from tabletimer.ui.fonts import TALL
from tabletimer.ui.tunes import KEY

from .clock import HOURGLASS, TENTHS_UNDER_MS, ChessClock
from .rules import MOVE, QUESTIONS, ChessPlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.play import Play
    from tabletimer.rules.setup import Setup
    from tabletimer.ui.canvas import Canvas

_HALF = WIDTH // 2
_BONUS_SIGNS = ("+", " d", " b")  # by mode, as players write them


class Chess(Game):
    questions = QUESTIONS
    tunes = {MOVE: (KEY, 3136, 25)}

    def new_play(self) -> ChessPlay:
        return ChessPlay(self.answers)

    def draw_setup(self, canvas: "Canvas", asking: "Setup") -> None:
        answers = dict(asking.answers)
        answers[asking.question.name] = asking.choice.value
        draw_question(canvas, self.screen(), asking, _time_control(answers) if "mode" in answers else "")

    def draw_play(self, canvas: "Canvas", play: "Play") -> None:
        assert isinstance(play, ChessPlay)
        clocks = play.clocks
        if play.step == RESULT:
            widgets.header(canvas, canvas.say("result." + play.flag()))
            _draw_times(canvas, clocks, play.flag() != "none")
            widgets.hints(canvas, "result.hint" if play.flag() == "none" else "result.flag.hint")
            return
        delay_s = (clocks.delay_left_ms() + 999) // 1000
        title = (
            canvas.say("play.move", clocks.moves[clocks.side] + 1)
            if clocks.started()
            else canvas.say("play.ready")
        )
        draw_clock_header(canvas, clocks, title, canvas.say("play.delay", delay_s) if delay_s else "")
        _draw_times(canvas, clocks, clocks.started())
        widgets.hints(canvas, f"play.{clocks.state}.hint")


def _draw_times(canvas: "Canvas", clocks: ChessClock, mark_side: bool) -> None:
    for side in (0, 1):
        lit = mark_side and side == clocks.side
        if lit:
            canvas.rect(side * _HALF, 17, _HALF, 38, 1, True)
        tenths = (clocks.left_ms(side) + 99) // 100
        under_20_s = clocks.left_ms(side) < TENTHS_UNDER_MS
        text = f"{tenths // 10}.{tenths % 10}" if under_20_s else duration(clocks.seconds_of(side))
        canvas.write(TALL, text, side * _HALF + _HALF // 2, 20, CENTRE, 0 if lit else 1)


def _time_control(answers: dict[str, int]) -> str:
    """Such as 3+2, or 5/3 d2 with time odds and a delay."""
    times_s = [time_s for time_s in (answers["time"], answers["right_time"]) if time_s]
    text = "/".join([minutes(time_s) if time_s % 60 else str(time_s // 60) for time_s in times_s])
    return (
        text if answers["mode"] == HOURGLASS else text + _BONUS_SIGNS[answers["mode"]] + str(answers["bonus"])
    )


ACTIVITY = Chess
