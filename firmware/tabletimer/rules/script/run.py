"""A script, run from the start of a round up to the step that waits for an answer."""

from micropython import const

from tabletimer.rules.events import RESULT
from tabletimer.rules.script.fields import read_fields, write_fields
from tabletimer.rules.script.steps import MINUS_TOKEN, Counter, Step, Timer
from tabletimer.rules.script.table import MOST_SCORES
from tabletimer.saving.record import Reader, is_among, mistake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tabletimer.rules.script.journal import Journal
    from tabletimer.rules.script.table import Table

_NO_HEAD = const(-1)
HEADS_PER_NAME = const(32)
_MOST_EMPTY_ROUNDS = const(100)
STEPS_BETWEEN_MARKS = const(16)
_KITS_FIELDS = const(("kit_draws", "kit_left_ms", "kit_out"))


def mark_of(table: "Table") -> bytes:
    """As bytes, a table takes a quarter of the heap."""
    fields = table.kit_fields()
    for name in _KITS_FIELDS:
        if getattr(table, name):
            fields[name] = getattr(table, name)
    return write_fields(fields)


def marked(table: "Table", mark: bytes) -> "Table":
    for name, value in read_fields(Reader(mark)).items():
        setattr(table, name, value)
    return table


class Run:
    ended_early = False  # by the players; the step then waits under the result
    count = 0  # of the step before, if that was a timer
    follows_timer = False
    makes_marks = True

    def __init__(self, journal: "Journal", position: int) -> None:
        """From the journal's mark at that position."""
        self._journal, marks = journal, journal.marks
        self.position = self.round_began_at = self._marked_at = position
        self.table = table = journal.new_table()
        if hasattr(journal.script, "start"):
            journal.script.start(table)  # also before a mark, which lacks any field that was added since
        if marks[position]:
            marked(table, marks[position])
        elif journal.extras.record:
            marks[position] = mark_of(table)  # what `start` took from earlier plays will change
        self._round: Any = None
        self.step: Step | None = None  # None once the script has ended
        self.head = _NO_HEAD
        self._go_on(None)

    def waits_for(self, head: int) -> bool:
        """A head that names only a step, and no turn, fits anybody's."""
        return head == self.head or head == self.head - self.head % HEADS_PER_NAME

    def answer(self, value: int, extra: int) -> bool:
        """Runs on to the next step, unless this one does not offer the value."""
        step, table = self.step, self.table
        if isinstance(step, Timer):
            given: object = self._end_timer(step, value, extra)
        elif not step or not (is_among(value, step.values) or is_among(value, step.fixes)):
            return False
        elif isinstance(step, Counter):
            given = extra, value
        else:
            self.count, self.follows_timer, given = 0, False, step.answer(value)
            table.kit_settled = extra > 1 if extra else None
        self.position += 1
        self._go_on(given)
        return True

    def stop(self) -> None:
        self.step, self.head = None, _NO_HEAD

    def _end_timer(self, timer: Timer, value: int, left_ms: int) -> int:
        table = self.table
        if timer.spends:
            for field, spent in zip(self._journal.extras.tokens, (value % MINUS_TOKEN, value // MINUS_TOKEN)):
                setattr(table, field, getattr(table, field) - spent)
        elif not timer.lengths:  # after a fix, the players would have counted only as far as it now allows
            value = max(timer.values[0], min(value, timer.values[-1]))
        self.count, self.follows_timer, table.kit_left_ms = value, True, left_ms
        return value

    def _go_on(self, given: object) -> None:
        table = self.table
        for _ in range(_MOST_EMPTY_ROUNDS):
            if not self._round:
                if table.kit_end:
                    return self.stop()
                self._begin_round()
                given = None
            try:
                step = self._round.send(given)
            except StopIteration:
                self._close_round()
                continue
            if not isinstance(step, Step) or step.name == RESULT:
                _blame(self._round, mistake("no_step"))
            if len(table.kit_scores) > MOST_SCORES:  # by `append`, which the table can't see
                _blame(self._round, mistake("scores", len(table.kit_scores)))
            if table.kit_end:
                return self.stop()
            # Enough of the turn to see that a fix has moved an entry to another player or round.
            turn = table.kit_whose_turn() % 8 * 4 + table.round % 2 * 2
            self.step, self.head = step, self._journal.head_of(step.name) + turn + step.on_sheet
            return None
        return _blame(self._journal.script.play_round(table), mistake("no_yield"))

    def _begin_round(self) -> None:
        self.round_began_at = position = self.position
        if position - self._marked_at >= STEPS_BETWEEN_MARKS and self.makes_marks:
            self._journal.marks[position], self._marked_at = mark_of(self.table), position
        self._round = self._journal.script.play_round(self.table)

    def _close_round(self) -> None:
        table, self._round = self.table, None
        if table.kit_replaced:
            table.scores = table.scores  # the script no longer holds an old list
        table.round += not (table.kit_same_round or table.kit_end)
        table.kit_same_round = table.kit_mid_round = False


def _blame(script_round: "Any", problem: str) -> None:
    """Raises the error inside the script, so that the traceback has its file and line."""
    script_round.throw(TypeError(problem))
    raise TypeError(problem)
