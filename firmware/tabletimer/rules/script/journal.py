"""A play is its setup, a seed, a list of entries and a cursor.

A generator can't be saved or run backwards, but its answers can be kept, and given to it again. The state of
a play is what the script gives for the entries before the cursor. That one idea is BACK, putting back, the
sheet, and coming back after a power cut.

An entry is three numbers. An answer has its step's head (see Run), its value, and an extra: the time left on
a timer, the player of a counter, or what `table.settle` found. A head below zero is one of changes.py.

Every few steps, a mark keeps the table as a round begins, and the script runs again only from there.
"""

from micropython import const

from tabletimer.rules.script.run import HEADS_PER_NAME, STEPS_BETWEEN_MARKS, Run
from tabletimer.saving.record import decode, encode, mistake, require

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from tabletimer.rules.script.extras import Extras
    from tabletimer.rules.script.table import Table
    from tabletimer.saving.record import Reader, Saved

_KEPT_ENTRIES = const(120)  # at least; 60 turns of a timer and a count
_LONGEST_ROUND = const(400)  # more steps might not fit in a save
_LARGEST_SPARE_MARK_BYTES = const(400)


class Journal:
    """A position is a number of entries since the play began. The cursor is the position of `run`."""

    run: Run

    def __init__(self, script: "Any", extras: "Extras", new_table: "Callable[[], Table]") -> None:
        self.script, self.extras, self.new_table = script, extras, new_table
        self.first = 0  # the position of the oldest entry that is kept
        self.marks = {0: b""}
        self.unmarked = -1  # or the position from which marks are missing
        self.numbers: list[int] = []  # an object for each entry would split the heap
        self.names: list[str] = []  # of the steps so far
        self._encoded = b""  # `numbers`, until they change; a running timer is saved again and again

    def head_of(self, name: str) -> int:
        if name not in self.names:
            self.names.append(name)
        return self.names.index(name) * HEADS_PER_NAME

    def end(self) -> int:
        return self.first + len(self.numbers) // 3

    def entry(self, position: int) -> list[int]:
        at = (position - self.first) * 3
        return self.numbers[at : at + 3]

    def next_answer(self) -> int:
        """The position of the first answer after the cursor, or else of the end."""
        position = self.run.position
        while position < self.end() and self.entry(position)[0] < 0:
            position += 1
        return position

    def last_answer(self) -> list[int]:
        """The last one before the cursor, if any is kept."""
        for position in range(self.run.position - 1, self.first - 1, -1):
            if self.entry(position)[0] >= 0:
                return self.entry(position)
        return []

    def replace(self, start: int, end: int, numbers: list[int]) -> None:
        """The entries between two positions. The run is left as it is."""
        self.numbers[(start - self.first) * 3 : (end - self.first) * 3], self._encoded = numbers, b""
        for position in [position for position in self.marks if position > start]:
            del self.marks[position]

    def seek(self, position: int) -> None:
        """Moves the cursor there, or to the first entry that does not fit."""
        self.run = self.run_to(position)

    def run_to(self, position: int) -> Run:
        """A run of its own, which leaves the cursor where it is."""
        return self.run_on(Run(self, max([at for at in self.marks if at <= position])), position)

    def run_on(self, run: Run, position: int) -> Run:
        numbers = self.numbers
        for at in range((run.position - self.first) * 3, (position - self.first) * 3, 3):
            if numbers[at] < 0:
                from tabletimer.rules.script.changes import apply_change  # many plays have none

                changed = apply_change(self, run)
                if not changed:
                    break
                run = changed
                continue
            if numbers[at] != run.head and run.waits_for(numbers[at]):
                numbers[at] = run.head
            if numbers[at] != run.head or not run.answer(numbers[at + 1], numbers[at + 2]):
                break
            if run.table.kit_settled is not None:
                numbers[at + 2] = numbers[at + 2] or 1 + run.table.kit_settled
                run.table.kit_settled = None
        return run

    def make_a_mark(self) -> bool:
        """Of those that a save or a fix left out, so that BACK is quick. Returns False if all are made."""
        position = max(self.first, self.unmarked) + STEPS_BETWEEN_MARKS
        if self.unmarked < 0 or position >= self.run.position:
            self.unmarked = -1
            return False
        self.unmarked = position
        self.run_to(position)
        return True

    def forward(self, position: int) -> None:
        """Moves the cursor on, as far as the entries fit. Then the oldest are dropped."""
        marks, oldest, self._encoded = len(self.marks), position - _KEPT_ENTRIES, b""
        self.run = run = self.run_on(self.run, position)
        if run.position - run.round_began_at > _LONGEST_ROUND:
            raise ValueError(mistake("long_round"))
        if self.first < oldest <= run.position - _KEPT_ENTRIES:
            if len(self.marks) > marks:
                self.run_to(oldest)  # a save lacks the marks in between
            first = max([at for at in self.marks if at <= oldest])
            del self.numbers[: (first - self.first) * 3]
            self.first = first
            for position in [at for at in self.marks if at < first]:
                del self.marks[position]

    def snapshot(self) -> "Saved":
        """The newest mark is only for a quick start."""
        position, marks = self.run.position, self.marks
        newest = max([at for at in marks if at <= position])
        spare = (
            marks[newest] if newest > self.first and len(marks[newest]) <= _LARGEST_SPARE_MARK_BYTES else b""
        )
        self._encoded = self._encoded or encode(self.numbers)
        saved = [self.first, marks[self.first], "\n".join(self.names).encode(), self._encoded]
        return saved + [position, newest, spare]

    def restore(self, reader: "Reader", edited: bool) -> bool:
        """Returns whether all of it still fits the script. If that was `edited`, every entry is tried."""
        self.first = self.unmarked = reader.number()
        self.marks = {self.first: reader.blob()}
        self.names, self._encoded = reader.blob().decode().split("\n"), reader.blob()
        self.numbers = decode(self._encoded)
        position, newest, spare = reader.between(self.first, self.end()), reader.number(), reader.blob()
        require(self.first <= newest <= position)
        if spare and not edited:
            self.marks[newest] = spare
        self.seek(position)
        return self.run.position == position
