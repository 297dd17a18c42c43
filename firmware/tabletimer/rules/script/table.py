"""All that a script knows between two rounds."""

import struct
from hashlib import sha256
from micropython import const

from tabletimer.rules import events
from tabletimer.saving.record import mistake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

MOST_SCORES = const(12)


class Table:
    """A script adds fields of its own: whole numbers, text, True or False, None, and lists of those.

    The kit's own names start with `kit_`, which leaves the plain ones to a script.
    """

    lowest_wins = False
    # Lists that a correction has replaced, each with what it held when it was last looked at.
    kit_replaced: "tuple[tuple[list[int], list[int]], ...]" = ()
    kit_out: tuple[int, ...] = ()
    kit_draws = kit_left_ms = 0
    kit_turns_done = 0  # if the oldest entry that is kept lies in the middle of a round
    kit_same_round = kit_mid_round = False
    kit_settled: bool | None = None
    kit_sound = ""
    kit_end: tuple[str, str] | None = None  # the outcome and its picture
    kit_before_round: tuple[list[int], tuple[int, ...]] | None = None  # the scores, and who was out

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...

    def __init__(self, setup: "dict[str, Any]", seed: int, who: str = "player", kept: "Any" = None) -> None:
        self.setup = setup
        self.round = 1
        self.kit_scores: list[int] = []
        self.kit_seed, self.kit_who, self.kit_kept = seed, who, kept

    # For scripts

    @property
    def scores(self) -> list[int]:
        """`scores[team] += yield ...` takes hold of the list before the players answer.

        If they make a correction meanwhile, the points still go to the old list. They are carried over here.
        """
        for old, seen in self.kit_replaced:
            for index, score in enumerate(seen):
                self.kit_scores[index] += old[index] - score
            seen[:] = old[: len(seen)]
        return self.kit_scores

    @scores.setter
    def scores(self, scores: list[int]) -> None:
        if len(scores) > MOST_SCORES:
            raise ValueError(mistake("scores", len(scores)))
        self.kit_scores, self.kit_replaced = scores, ()

    def in_turn(self, whole_rounds: bool = True) -> "Iterator[int]":
        """Each index of `scores`. Meanwhile `team` or `player` is that index plus 1, and is shown."""
        who, index, self.kit_turns_done = self.kit_who, self.kit_turns_done, 0
        self.kit_before_round = list(self.scores), self.kit_out
        while index < (len(self.kit_scores) or self.setup[who + "s"]):  # somebody may join meanwhile
            index += 1
            if index not in self.kit_out:
                setattr(self, who, index)
                yield index - 1
                self.kit_mid_round = whole_rounds
        self.kit_mid_round = False
        setattr(self, who, 0)

    def random(self, low: int, high: int) -> int:
        """From `low` to `high`, both included. The same play gives the same numbers, on every runtime."""
        if low > high:
            raise ValueError(mistake("random", low, high))
        self.kit_draws += 1
        digest = sha256(struct.pack("<II", self.kit_seed, self.kit_draws)).digest()
        return low + int(struct.unpack_from("<I", digest)[0]) % (high - low + 1)

    def continue_round(self) -> None:
        """The next call of `play_round` keeps this round's number."""
        self.kit_same_round = True

    def settle(self, condition: bool) -> bool:
        """The condition, as it was when the last answer was given. A later fix does not change it."""
        if self.kit_settled is None:
            self.kit_settled = condition
        return self.kit_settled

    def time_left_ms(self) -> int:
        """What the last timer had left when it ended."""
        return self.kit_left_ms

    def sound(self, event: str) -> None:
        """It is heard in place of the usual sound of the answer that was just given."""
        self.kit_sound = event

    def put_out(self, index: int) -> None:
        """That player has no more turns, and can't win."""
        self.kit_out += (index + 1,)

    def still_in(self) -> list[int]:
        """Their numbers, from 1."""
        return [number for number in range(1, len(self.scores) + 1) if number not in self.kit_out]

    def kept(self) -> "dict[str, Any]":
        """What lasts from one play to the next. Rules may read it only in `start`."""
        return self.kit_kept  # type: ignore[no-any-return]

    def end(self, outcome: str = "", picture: str = "") -> None:
        """The result is shown in place of the next step."""
        self.kit_end = outcome, picture or ("frown" if outcome == "lost" else "trophy")
        self.kit_sound = self.kit_sound or (events.DEFEAT if outcome == "lost" else events.ESCAPE)

    def outcome(self) -> str:
        """What `end` was given, if it was called."""
        return self.kit_end[0] if self.kit_end else ""

    def leaders(self) -> list[int]:
        """Their numbers, from 1."""
        scores, numbers = self.scores, Table.still_in(self)
        best = (min if self.lowest_wins else max)([scores[number - 1] for number in numbers] or [0])
        return [number for number in numbers if scores[number - 1] == best]

    # For the kit

    def kit_whose_turn(self) -> int:
        """From 1, or 0 if it is nobody's."""
        number = getattr(self, self.kit_who, 0)
        return number if isinstance(number, int) else 0

    def kit_fields(self) -> "dict[str, Any]":
        fields = {name: value for name, value in self.__dict__.items() if not name.startswith("kit_")}
        del fields["setup"]
        if self.scores:
            fields["scores"] = self.kit_scores
        return fields
