"""The picture of a patient's card, on which the level is chosen."""

from tabletimer.rules.choice import UNSET
from tabletimer.ui import widgets
from tabletimer.ui.fonts import SMALL, TEXT

from . import patients

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.ui.canvas import Canvas

_NAMES = {1: "Ivan Golevoy", 2: "Fedya Konev", 3: "Maria Medova", 4: "Lavr Korneev", 9: "Felix Tsarapin"}
_PILLS = {1: ("yellow",), 2: ("orange",), 3: ("blue",), 4: ("yellow", "blue")}
_DOUBLE_SIDED = (5, 8)


def draw_level(canvas: "Canvas", level: int, card: tuple[int, ...], best: str) -> None:
    widgets.header(canvas, canvas.say("level", level), best)
    canvas.write(TEXT, _NAMES.get(level) or canvas.say("level.card"), 0, 16)
    health, bells, errors = ("?" if number == UNSET else number for number in card)
    canvas.write(TEXT, f"♥ {health}    🔔 {bells}    ⊗ {errors}", 0, 27)

    pills = _PILLS.get(level) or ("double" if level in _DOUBLE_SIDED else "card",)
    canvas.write(SMALL, "   ".join([canvas.say("pills." + pill) for pill in pills]), 0, 39)
    if level in patients.CARD_RULES:
        rule = patients.RULE_NAMES[patients.CARD_RULES[level]]
        canvas.write(SMALL, canvas.say("rule." + rule), 0, 47)
    elif level not in patients.PRINTED:
        canvas.write(SMALL, canvas.say("rule.card"), 0, 47)
    widgets.hints(canvas, "question.first.hint")
