"""A question of a setup or of a correction, and how answers are saved."""

from binascii import crc32

from tabletimer.rules.choice import Choice, Menu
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

    def asked(self, answers: dict[str, int]) -> bool:
        return True

    def choice(self, answers: dict[str, int]) -> Choice:
        if self.names or self.is_list:
            return Menu(self.values, answers[self.name], self.names)
        return Choice(self.values, answers[self.name])


def defaults(questions: "Sequence[Question]") -> dict[str, int]:
    return {question.name: question.default for question in questions}


def tag_of(key: str) -> int:
    """Stands for the key in a save, in four bytes."""
    return int(crc32(key.encode())) & 0x7FFFFFF


def write_answers(
    questions: "Sequence[Question]", answers: dict[str, int], base: dict[str, int] | None = None
) -> list[int]:
    """With a `base`, only the answers that differ from it."""
    keys = [each.name for each in questions if not base or answers[each.name] != base[each.name]]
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
        key = question.name
        answers[key] = value = by_tag.get(tag_of(key), answers[key])
        if value != question.default and not is_among(value, question.values):
            require(replaced is not None)
            assert replaced is not None
            replaced.append(key)
            answers[key] = question.values[0]
    return answers
