"""Dr Gribouille's patient cards, and the setup that picks one."""

from tabletimer.rules.choice import UNSET, BlankNumber, Choice, Menu
from tabletimer.rules.setup import Question

LEVELS = range(1, 11)
LOWEST_HEALTH = -12
MOST_TOKENS = 5
MOST_PLAYERS = 8
WRITE_TIMES_S = range(25, 121, 5)
EXPERT = 1

# Bits, so that a card's rule and the extra one combine with `|`.
ONE_EYE = 1
READ_ALOUD = 2
RULE_NAMES = ("none", "one-eye", "read-aloud", "both")

CARD_RULES = {3: ONE_EYE, 9: READ_ALOUD}

# The rulebook's table stops at level 4. Players copy the other cards, and nothing is guessed.
PRINTED = {1: (-8, 5, 5), 2: (-9, 4, 4), 3: (-8, 4, 4), 4: (-9, 1, 5)}


class CardQuestion(Question):
    """One number of a card that has to be copied. Each level keeps its own."""

    def __init__(self, name: str, values: range, first: int) -> None:
        super().__init__(name, values, UNSET)
        self._first = first

    def all_keys(self) -> list[str]:
        return [self.name + str(level) for level in LEVELS if level not in PRINTED]

    def key(self, answers: dict[str, int]) -> str:
        return self.name + str(answers["level"])

    def asked(self, answers: dict[str, int]) -> bool:
        return answers["level"] not in PRINTED

    def choice(self, answers: dict[str, int]) -> Choice:
        return BlankNumber(self.values, answers[self.key(answers)], self._first)


class ExtraRuleQuestion(Question):
    def choice(self, answers: dict[str, int]) -> Choice:
        """Reading aloud takes a third player."""
        values = range(READ_ALOUD) if answers["players"] == 2 else self.values
        return Menu(values, answers[self.name], self.names)


CARD_QUESTIONS = (
    CardQuestion("health", range(LOWEST_HEALTH, 0), -8),
    CardQuestion("bells", range(MOST_TOKENS + 1), 3),
    CardQuestion("errors", range(MOST_TOKENS + 1), 3),
)
QUESTIONS: tuple[Question, ...] = (
    (Question("level", LEVELS, 1),)
    + CARD_QUESTIONS
    + (
        Question("players", range(2, MOST_PLAYERS + 1), 3),
        Question("write_time", WRITE_TIMES_S, 25),
        Question("mode", range(2), 0, ("normal", "expert")),
        ExtraRuleQuestion("extra_rule", range(4), 0, RULE_NAMES),
    )
)


def card(level: int, answers: dict[str, int]) -> tuple[int, ...]:
    """Health, bells and errors; UNSET where the card has not been copied yet."""
    return PRINTED.get(level) or tuple(answers[question.name + str(level)] for question in CARD_QUESTIONS)
