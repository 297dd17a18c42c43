"""The picture of a patient's card, on which the level is chosen."""

from micropython import const

from tabletimer.kit import SMALL, TEXT, Canvas, Setup, Table, widgets

from .patients import CARD, CARD_RULES, PRINTED, best_of, best_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.setup import Setup as Asking

_NAMES = const(
    ("Ivan Golevoy", "Fedya Konev", "Maria Medova", "Lavr Korneev", "", "", "", "", "Felix Tsarapin", "")
)
_PILLS = const(
    ("yellow", "orange", "blue", "yellow blue", "double", "card", "card", "double", "card", "card")
)


def _draw_level(canvas: Canvas, asking: "Asking", kept: Setup, last: Table | None) -> None:
    level = asking.choice.value
    health, bells, errors = PRINTED.get(level) or [kept.get(f"{name}{level}", "?") for name in CARD]
    widgets.header(canvas, canvas.say("level", level), best_text(canvas, best_of(level, kept, last)))
    canvas.write(TEXT, _NAMES[level - 1] or canvas.say("level.card"), 0, 16)
    canvas.write(TEXT, f"♥ {health}    🔔 {bells}    ⊗ {errors}", 0, 27)
    canvas.write(
        SMALL, "   ".join([canvas.say("pills." + pill) for pill in _PILLS[level - 1].split()]), 0, 39
    )
    if level in CARD_RULES or level not in PRINTED:
        canvas.write(SMALL, canvas.say("rule." + CARD_RULES.get(level, "card")), 0, 47)
    widgets.hints(canvas, "question.first.hint")


SETUP_SCREENS = {"level": _draw_level}
