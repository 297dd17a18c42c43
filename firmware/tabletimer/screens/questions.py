"""A page of questions, drawn from their data and their strings: a setup, a correction, a join or an end."""

from tabletimer.screens.activity import Activity
from tabletimer.ui import widgets
from tabletimer.ui.choices import draw_choice
from tabletimer.ui.places import number_hints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tabletimer.rules.choice import Choice
    from tabletimer.rules.question import Question
    from tabletimer.rules.setup import Setup
    from tabletimer.ui.canvas import Canvas


class Questions(Activity):
    def __init__(self, name: str, asking: "Setup", on_complete: "Callable[[dict[str, int]], None]") -> None:
        self.name, self.asking, self._on_complete = name, asking, on_complete

    def screen(self) -> str:
        return self.name + "." + self.asking.question.name

    def choice(self) -> "Choice":
        return self.asking.choice

    def draw(self, canvas: "Canvas") -> None:
        draw_question(canvas, self.screen(), self.asking)

    def go(self) -> str:
        return self._answered(self.asking.confirm())

    def hold_target(self) -> object:
        return self.asking

    def finish(self) -> str:
        return self._answered(self.asking.accept_rest())

    def back(self) -> str:
        return self.asking.back()

    def _answered(self, event: str) -> str:
        if self.asking.complete:
            self._on_complete(self.asking.answers)
        return event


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
    has_dots = count > 1 and not aside
    widgets.header(canvas, canvas.say(key, value), aside, 4 * count + 2 if has_dots else 0)
    if has_dots:
        widgets.progress(canvas, asking.index, count)
    note = canvas.strings.get("correct.before_turn" if question.before_turn else key + ".note")
    draw_choice(canvas, key, choice, note, question.is_time)
    starts_setup = not asking.index and screen.startswith(canvas.strings.game + ".")
    if choice.label() == "unset":
        widgets.hints(canvas, "question.unset.hint")
    elif starts_setup and not choice.place_value:
        widgets.hints(canvas, "question.first.hint")
    number_hints(canvas, choice)
