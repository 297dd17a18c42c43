"""The setup, which players call the time control."""

from tabletimer.rules.choice import Choice, Menu
from tabletimer.rules.numbers import Number, NumberQuestion, lengths_s
from tabletimer.rules.setup import Question

MODES = ("increment", "delay", "bronstein", "hourglass", "byoyomi")
INCREMENT, DELAY, BRONSTEIN, HOURGLASS, BYOYOMI = range(5)
_TIMER_S = lengths_s()
_TIMES_S = [0] + _TIMER_S + list(range(6000, 10_801, 600))


class _Mode(Question):
    def choice(self, answers: dict[str, int]) -> Choice:
        """Only two modes give any time to a side that starts with none."""
        modes = self.values if answers["time"] else (INCREMENT, BYOYOMI)
        return Menu(modes, answers["mode"], MODES)


class _Bonus(Question):
    def asked(self, answers: dict[str, int]) -> bool:
        return _has_bonus(answers)

    def choice(self, answers: dict[str, int]) -> Choice:
        return Number(self.values if answers["time"] else self.values[1:], answers["bonus"])


def _has_bonus(answers: dict[str, int]) -> bool:
    return answers["mode"] < HOURGLASS


def _adds_time(answers: dict[str, int]) -> bool:
    return _has_bonus(answers) and answers["moves"] > 0


def _has_periods(answers: dict[str, int]) -> bool:
    return answers["mode"] == BYOYOMI


QUESTIONS = (
    NumberQuestion("time", _TIMES_S, 300, is_time=True),
    NumberQuestion("right_time", _TIMES_S, 0, "same", is_time=True),
    _Mode("mode", range(len(MODES)), INCREMENT),
    _Bonus("bonus", range(61), 0),
    NumberQuestion("moves", range(81), 0, "none", asked_if=_has_bonus),
    NumberQuestion("added", _TIMER_S, 1800, is_time=True, asked_if=_adds_time),
    NumberQuestion("period", range(5, 121, 5), 30, asked_if=_has_periods),
    NumberQuestion("periods", range(1, 10), 3, asked_if=_has_periods),
)


def answers_in_use(answers: dict[str, int]) -> dict[str, int]:
    """A question that was not asked keeps its answer from an earlier setup. Here that is 0."""
    return {question.name: answers[question.name] if question.asked(answers) else 0 for question in QUESTIONS}
