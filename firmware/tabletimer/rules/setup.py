"""A sequence of questions, one a screen: a game's setup, or the correction of a play."""

from binascii import crc32

from tabletimer.rules import events
from tabletimer.rules.choice import UNSET, Choice, Menu
from tabletimer.saving.record import is_among, require, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tabletimer.saving.record import Reader


class Question:
    """Asks for a number, or for one of `names` if there are any."""

    is_list = False  # a menu, even without `names`
    is_time = False  # seconds, to be shown as minutes too
    text_key = ""  # of its title, if that is not its name; `text_value` fills the title's {}
    text_value: object = ""
    is_amount = False  # a correction that is added to the value, and does not replace it
    before_turn = False  # a correction that means the value before a count that is not yet confirmed

    def __init__(self, name: str, values: "Sequence[int]", default: int, names: "Sequence[str]" = ()) -> None:
        self.name = name
        self.values = values
        self.default = default
        self.names = names

    def titled(self, key: str, value: object) -> "Question":
        """For numbered questions that share their strings, such as team1 and team2."""
        self.text_key, self.text_value = key, value
        return self

    def all_keys(self) -> list[str]:
        """Everywhere that an answer to this is kept."""
        return [self.name]

    def key(self, answers: dict[str, int]) -> str:
        """Which of those applies, given the answers so far."""
        return self.name

    def asked(self, answers: dict[str, int]) -> bool:
        return True

    def choice(self, answers: dict[str, int]) -> Choice:
        if self.names or self.is_list:
            return Menu(self.values, answers[self.name], self.names)
        return Choice(self.values, answers[self.name])


def defaults(questions: "Sequence[Question]") -> dict[str, int]:
    return {key: question.default for question in questions for key in question.all_keys()}


def same_answers(questions: "Sequence[Question]", one: dict[str, int], other: dict[str, int]) -> bool:
    """Those to questions that are not asked make no difference."""
    keys = [question.key(one) for question in questions if question.asked(one)]
    return all(one[key] == other[key] for key in keys)


def tag_of(key: str) -> int:
    """Stands for the key in a save, in four bytes."""
    return int(crc32(key.encode())) & 0x7FFFFFF


def write_answers(
    questions: "Sequence[Question]", answers: dict[str, int], base: dict[str, int] | None = None
) -> list[int]:
    """With a `base`, only the answers that differ from it."""
    keys = [key for question in questions for key in question.all_keys()]
    if base:
        keys = [key for key in keys if answers[key] != base[key]]
    return row([tag_of(key) for key in keys]) + [answers[key] for key in keys]


def read_answers(
    questions: "Sequence[Question]",
    reader: "Reader",
    base: dict[str, int] | None = None,
    replaced: list[str] | None = None,
) -> dict[str, int]:
    tags = reader.any_row()
    return take_answers(questions, {tag: reader.number() for tag in tags}, base, replaced)


def take_answers(
    questions: "Sequence[Question]",
    by_tag: dict[int, int],
    base: dict[str, int] | None = None,
    replaced: list[str] | None = None,
) -> dict[str, int]:
    """A question that the save lacks gets its answer in `base`, or else its default.

    An answer that nobody asks for is dropped. One that is no longer offered is refused; or, if there is a
    list `replaced`, it becomes the first that is offered, and its key is added to that list.
    """
    answers = dict(base or defaults(questions))
    for question in questions:
        for key in question.all_keys():
            answers[key] = value = by_tag.get(tag_of(key), answers[key])
            if value != question.default and not is_among(value, question.values):
                require(replaced is not None)
                assert replaced is not None
                replaced.append(key)
                answers[key] = question.values[0]
    return answers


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
        self.choice = choice = self.question.choice(self.answers)
        if choice.value != UNSET and not is_among(choice.value, choice.values):
            choice.value = choice.values[0]  # an earlier answer has taken the last one away
