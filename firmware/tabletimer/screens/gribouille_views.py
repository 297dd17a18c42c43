"""Dr Gribouille's pictures."""

from tabletimer.rules import patients
from tabletimer.rules.choice import UNSET
from tabletimer.rules.countdown import READY, RUNNING
from tabletimer.rules.gribouille import NAMES_PER_ROUND, ROUNDS
from tabletimer.ui import icons, widgets
from tabletimer.ui.canvas import CENTRE, RIGHT, WIDTH
from tabletimer.ui.clock import SIDE_MIDDLE, draw_clock
from tabletimer.ui.fonts import BOLD, MEDIUM, SMALL, TEXT
from tabletimer.ui.thermometer import draw_thermometer
from tabletimer.ui.widgets import signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.gribouille import GribouillePlay
    from tabletimer.ui.canvas import Canvas, Picture


def draw_level(canvas: "Canvas", level: int, card: tuple[int, ...], best: int) -> None:
    widgets.header(canvas, canvas.say("gribouille.level", level), _best(canvas, best))
    canvas.write(TEXT, patients.NAMES.get(level) or canvas.say("gribouille.level.card"), 0, 16)
    health, bells, errors = ("?" if number == UNSET else number for number in card)
    canvas.write(TEXT, f"♥ {health}    🔔 {bells}    ⊗ {errors}", 0, 27)

    pills = patients.PILLS.get(level) or ("double" if level in patients.DOUBLE_SIDED else "card",)
    canvas.write(SMALL, "   ".join([canvas.say("gribouille.pills." + pill) for pill in pills]), 0, 39)
    if level in patients.CARD_RULES:
        rule = patients.RULE_NAMES[patients.CARD_RULES[level]]
        canvas.write(SMALL, canvas.say("gribouille.rule." + rule), 0, 47)
    elif level not in patients.PRINTED:
        canvas.write(SMALL, canvas.say("gribouille.rule.card"), 0, 47)
    widgets.hints(canvas, "question.first.hint")


def draw_result(canvas: "Canvas", play: "GribouillePlay", best: int) -> None:
    key = "gribouille.result." + ("cured" if play.cured() else "not-cured")
    widgets.header(canvas, canvas.say(key), _best(canvas, best))
    canvas.stamp(icons.SMILE if play.cured() else icons.FROWN, 0, 18)
    canvas.write(BOLD, canvas.say(key + ".note"), 26, 21)
    draw_thermometer(canvas, play.health())
    widgets.hints(canvas, "result.hint")


def _draw_doctor(canvas: "Canvas", play: "GribouillePlay") -> None:
    assert play.choice
    widgets.header(canvas, canvas.say("gribouille.doctor", play.round(), ROUNDS), _tokens(play))
    canvas.write(TEXT, canvas.say("gribouille.doctor.who"), 0, 22)
    canvas.rect(WIDTH - 25, 18, 25, 20, 1, True)
    canvas.write(MEDIUM, play.choice.label(), WIDTH - 13, 20, CENTRE, 0)
    draw_thermometer(canvas, play.health())
    widgets.hints(canvas, "gribouille.doctor.hint")


def _draw_write(canvas: "Canvas", play: "GribouillePlay") -> None:
    doctor = canvas.say("gribouille.write.doctor", play.doctor())
    state = _draw_timed(canvas, play, doctor, patients.ONE_EYE, icons.WINK)
    widgets.hints(canvas, f"clock.{'choose' if state == READY else state}.hint")


def _draw_prepare(canvas: "Canvas", play: "GribouillePlay") -> None:
    state = _draw_timed(canvas, play, _tokens(play), patients.READ_ALOUD, icons.SPEECH)
    widgets.hints(canvas, "gribouille.prepare.hint" if state == RUNNING else f"clock.{state}.hint")


def _draw_timed(canvas: "Canvas", play: "GribouillePlay", aside: str, rule: int, icon: "Picture") -> str:
    """The clock, with this step's special rule beside it if it applies. Returns the clock's state."""
    assert play.countdown
    key = "gribouille." + play.step
    applies = bool(play.rules & rule)
    draw_clock(canvas, play.countdown, canvas.say(key), aside, applies)
    if applies:
        canvas.stamp(icon, SIDE_MIDDLE - icon[1] // 2, 19)
        canvas.write_lines(SMALL, canvas.say(key + ".rule"), SIDE_MIDDLE, 45, CENTRE)
    return play.countdown.state


def _draw_score(canvas: "Canvas", play: "GribouillePlay") -> None:
    assert play.choice
    names, health = play.choice.value, play.health()
    widgets.header(canvas, canvas.say("gribouille.score"))
    canvas.write(MEDIUM, str(names), 1, 19)
    for name in range(NAMES_PER_ROUND):
        canvas.stamp(icons.TICKED if name < names else icons.UNTICKED, 18 + name * 13, 22)
    change = canvas.say("gribouille.score.change", signed(health), signed(health + names))
    canvas.write(TEXT, change, WIDTH, 22, RIGHT)
    draw_thermometer(canvas, health, names)
    widgets.hints(canvas, "question.hint")


def _tokens(play: "GribouillePlay") -> str:
    return f"🔔{play.bells}  ⊗{play.errors}"


def _best(canvas: "Canvas", best: int) -> str:
    return "" if best == UNSET else canvas.say("gribouille.level.best", signed(best))


STEPS = {"doctor": _draw_doctor, "write": _draw_write, "prepare": _draw_prepare, "score": _draw_score}
