"""Formats 2 and 3. Layout 2 has what the play counts by in front; in layout 1 that was always 1."""

from tabletimer.saving.old_scripts import read_tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.saving.old_scripts import OldPlay
    from tabletimer.saving.record import Reader

COUNTS_ON = ""


def read_play(reader: "Reader", answers: dict[str, int], kept: object) -> "OldPlay":
    answers["step"] = reader.one_of((1, 10, 100, 1000)) if reader.layout > 1 else 1
    return read_tally(reader, answers["players"], ("enter",))
