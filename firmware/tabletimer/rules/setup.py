"""A row of questions, one a screen: a game's setup, or the correction of a play."""

from tabletimer.rules import events
from tabletimer.rules.choice import UNSET, Choice, Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tabletimer.rules.record import Reader


class Question:
    """Asks for a number, or for one of `names` if there are any."""

    def __init__(self, name: str, values: "Sequence[int]", default: int, names: "Sequence[str]" = ()) -> None:
        self.name = name
        self.values = values
        self.default = default
        self.names = names

    def all_keys(self) -> list[str]:
        """Everywhere that an answer to this is kept."""
        return [self.name]

    def key(self, answers: dict[str, int]) -> str:
        """Which of those applies, given the answers so far."""
        return self.name

    def asked(self, answers: dict[str, int]) -> bool:
        return True

    def choice(self, answers: dict[str, int]) -> Choice:
        if self.names:
            return Menu(self.values, answers[self.name], self.names)
        return Choice(self.values, answers[self.name])


def defaults(questions: "Sequence[Question]") -> dict[str, int]:
    return {key: question.default for question in questions for key in question.all_keys()}


def write_answers(questions: "Sequence[Question]", answers: dict[str, int]) -> list[int]:
    return [answers[key] for question in questions for key in question.all_keys()]


def read_answers(questions: "Sequence[Question]", reader: "Reader") -> dict[str, int]:
    return {key: reader.one_of(list(q.values) + [q.default]) for q in questions for key in q.all_keys()}


class Setup:
    """Works on a copy of the answers, so that an abandoned setup changes nothing."""

    def __init__(
        self, questions: "Sequence[Question]", answers: dict[str, int], at_end: bool = False
    ) -> None:
        self._questions = questions
        self.answers = dict(answers)
        self.complete = False
        self._ask(len(self.asked()) - 1 if at_end else 0)

    def asked(self) -> list[Question]:
        return [question for question in self._questions if question.asked(self.answers)]

    def confirm(self) -> str:
        if self.choice.value == UNSET:
            return events.REFUSE
        self.answers[self.question.key(self.answers)] = self.choice.value
        if self.index + 1 < len(self.asked()):
            self._ask(self.index + 1)
        else:
            self.complete = True
        return events.CONFIRM

    def accept_rest(self) -> str:
        """Confirm every question as it stands, stopping at one that has no answer."""
        event = events.CONFIRM
        while event == events.CONFIRM and not self.complete:
            event = self.confirm()
        return event

    def back(self) -> str:
        if self.index == 0:
            return events.LEAVE
        self._ask(self.index - 1)
        return events.UNDO

    def _ask(self, index: int) -> None:
        self.index = index
        self.question = self.asked()[index]
        self.choice = self.question.choice(self.answers)
