"""Formats 2 and 3."""

from tabletimer.saving.old_scripts import read_tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.saving.old_scripts import OldPlay
    from tabletimer.saving.record import Reader

COUNTS_ON = "turn"


def read_play(reader: "Reader", answers: dict[str, int], kept: object) -> "OldPlay":
    return read_tally(reader, answers["teams"], ("turn", "count"))
