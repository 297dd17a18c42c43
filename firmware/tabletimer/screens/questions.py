"""Any setup question, drawn from its data and its strings."""

from tabletimer.rules.choice import Menu
from tabletimer.ui import widgets
from tabletimer.ui.canvas import CENTRE, WIDTH
from tabletimer.ui.clock import minutes
from tabletimer.ui.fonts import BOLD, TALL
from tabletimer.ui.places import draw_places, number_hints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.choice import Choice
    from tabletimer.rules.setup import Question, Setup
    from tabletimer.ui.canvas import Canvas


def question_key(screen: str, question: "Question") -> tuple[str, object]:
    """The key of its title, and what fills the title's {}."""
    if question.text_key:
        return screen[: -len(question.name)] + question.text_key, question.text_value
    return screen, question.text_value


def draw_question(canvas: "Canvas", screen: str, asking: "Setup", aside: str = "") -> None:
    """An `aside` takes the place of the dots that show how far the setup has come."""
    question, choice = asking.question, asking.choice
    key, value = question_key(screen, question)
    count = len(asking.asked())
    widgets.header(canvas, canvas.say(key, value), aside, 0 if aside else 4 * count + 2)
    if not aside:
        widgets.progress(canvas, asking.index, count)
    note = canvas.strings.get("correct.before_turn" if question.before_turn else key + ".note")
    hint = "question.hint" if asking.index else "question.first.hint"
    if screen.startswith("correct."):
        # The warning stands beside the number, if there is room for it.
        beside = note.count("|") < 2 and not isinstance(choice, Menu) and _is_number(choice.label())
        hint = "question.hint" if beside else "correct.hint"
        if beside:
            note += "|" * bool(note) + canvas.say("correct.final")
    draw_choice(canvas, key, choice, note, question.is_time)
    if choice.place_value:
        number_hints(canvas, choice)
    widgets.hints(canvas, "question.unset.hint" if choice.label() == "unset" else hint)


def draw_choice(canvas: "Canvas", key: str, choice: "Choice", note: str, is_time: bool = False) -> None:
    """Between the header and the hints."""
    label = choice.label()
    if isinstance(choice, Menu):
        draw_menu(canvas, key, choice)
    elif choice.place_value:
        draw_places(canvas, choice, TALL, widgets.NUMBER_MIDDLE)
        widgets.side_note(canvas, note if _is_number(label) else canvas.say(key + "." + label))
    elif label == "unset":
        widgets.big_number(canvas, "?", note)
    elif not _is_number(label):
        canvas.write_lines(BOLD, canvas.say(key + "." + label), WIDTH // 2, widgets.BODY_MIDDLE, CENTRE)
    else:
        widgets.big_number(canvas, minutes(choice.value) if is_time else label, note)


def _is_number(label: str) -> bool:
    return label.lstrip("-").isdigit()


def option_text(canvas: "Canvas", key: str, label: str) -> str:
    """KEY.LABEL; or for an entry without a name, KEY.number or else the number alone."""
    if _is_number(label):
        return (canvas.strings.get(key + ".number") or "{}").format(label)
    return canvas.say(key + "." + label, label)


def draw_menu(canvas: "Canvas", key: str, menu: Menu) -> None:
    def row(index: int) -> tuple[str, str]:
        return option_text(canvas, key, menu.label_of(menu.values[index])), ""

    widgets.menu(canvas, len(menu.values), menu.values.index(menu.value), row)
