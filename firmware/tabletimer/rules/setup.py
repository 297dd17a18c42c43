"""A sequence of questions, one a screen: a game's setup, or the correction of a play."""

from tabletimer.rules import events
from tabletimer.rules.choice import UNSET
from tabletimer.rules.question import Question as Question
from tabletimer.rules.question import defaults as defaults
from tabletimer.saving.record import is_among

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Setup:
    """Works on a copy of the answers, so that an abandoned setup changes nothing."""

    def __init__(self, questions: "Sequence[Question]", answers: dict[str, int], index: int = 0) -> None:
        """An `index` of -1 starts on the last question."""
        self._questions = questions
        self.answers = dict(answers)
        self.complete = False
        self._ask(index % len(self.asked()))

    def asked(self) -> list[Question]:
        return [question for question in self._questions if question.asked(self.answers)]

    def confirm(self) -> str:
        if self.choice.label() == "unset":
            return events.REFUSE
        self.answers[self.question.name] = self.choice.value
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
        self.choice = choice = self.question.choice(self.answers)
        if choice.value != UNSET and not is_among(choice.value, choice.values):
            choice.value = choice.values[0]  # an earlier answer has taken the last one away
