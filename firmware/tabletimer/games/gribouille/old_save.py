"""Formats 1 to 3.

The file starts with the best result of each level; from layout 2, a row with each player's goes as doctor;
and the answers, which have a card for each of the levels 5 to 10. A play has the health before any score, the
bells and the errors that are left, and a row with the value of each step.
"""

from tabletimer.rules.choice import UNSET
from tabletimer.saving.old_saves import read_by_key
from tabletimer.saving.record import require

from .patients import CARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.kit import Setup
    from tabletimer.saving.old_scripts import OldPlay
    from tabletimer.saving.record import Reader

COUNTS_ON = "prepare"


def read_start(reader: "Reader", kept: "Setup") -> dict[str, int]:
    numbers = {f"best{level}": reader.one_of([UNSET] + list(range(-12, 24))) for level in range(1, 11)}
    kept["goes"] = reader.row(8, 0, 9) if reader.layout > 1 else []
    cards = [f"{name}{level}" for name in CARD for level in range(5, 11)]
    keys = ["level"] + cards + ["players", "write_time", "mode", "extra_rule"]
    answers = read_by_key(reader, keys, keys)
    require(all(answers[key] == UNSET or -12 <= answers[key] <= 5 for key in cards))
    numbers.update({key: answers[key] for key in cards})
    kept.update({key: number for key, number in numbers.items() if number != UNSET})
    answers.update({name: answers.get(f"{name}{answers['level']}", UNSET) for name in CARD})
    return answers


def read_play(reader: "Reader", answers: dict[str, int], kept: "Setup") -> "OldPlay":
    fields = {
        "health": reader.between(-24, 11),
        "bells": reader.between(0, 5),
        "errors": reader.between(0, 5),
    }
    goes = kept["goes"] if len(kept["goes"]) == answers["players"] else [0] * answers["players"]
    steps = list(zip(("doctor", "write", "prepare", "score") * 3, reader.row(12, 0, 120)))
    return 0, dict(fields, goes=goes), steps
