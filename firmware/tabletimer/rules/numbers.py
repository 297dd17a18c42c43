"""The questions for numbers that a game of two classes asks."""

from tabletimer.rules.choice import Choice, WideNumber, clamp
from tabletimer.rules.clock import lengths_s
from tabletimer.rules.question import Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

__all__ = ["Number", "NumberQuestion", "WideNumber", "clamp", "lengths_s", "time_correction"]


class Number(Choice):
    """`zero` is a word that stands for 0, such as "none"."""

    def __init__(self, values: "Sequence[int]", value: int, zero: str = "") -> None:
        super().__init__(values, value, {0: zero})


class NumberQuestion(Question):
    def __init__(
        self,
        name: str,
        values: "Sequence[int]",
        default: int,
        zero: str = "",
        wide: bool = False,
        is_time: bool = False,
        asked_if: "Callable[[dict[str, int]], bool] | None" = None,
        place: int = 1,
    ) -> None:
        super().__init__(name, values, default)
        self.is_time = is_time
        self._zero, self._wide, self._asked_if, self._place = zero, wide, asked_if, place

    def asked(self, answers: dict[str, int]) -> bool:
        return not self._asked_if or self._asked_if(answers)

    def choice(self, answers: dict[str, int]) -> Choice:
        if self._wide:
            return WideNumber(self.values, answers[self.name], self._zero, self._place)
        return Number(self.values, answers[self.name], self._zero)


def time_correction(name: str) -> Question:
    """Seconds to add to a clock, or to take off it."""
    question = NumberQuestion(name, range(-300, 301, 5), 0)
    question.is_amount = True
    return question
