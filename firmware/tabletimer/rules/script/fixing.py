"""A script's journal as the sheet shows it, and a fix of one entry there."""

from micropython import const

from tabletimer.rules.question import Question
from tabletimer.rules.script.changes import END, FOLLOWS, JOIN, corrected_by
from tabletimer.rules.script.steps import Counter, Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tabletimer.rules.play import Entry
    from tabletimer.rules.script.play import ScriptPlay

_NEAR = const(16)  # entries before the cursor


class Fixing:
    def __init__(self, play: "ScriptPlay") -> None:
        self._play, self._journal, self.who = play, play.journal, play.table.kit_who

    def sheet_entries(self) -> "Iterator[Entry]":
        """With a line for each change, whose player is -1 and whose value is the key of its text."""
        journal = self._journal
        run = journal.run_to(journal.first)
        for position in range(journal.first, journal.run.position):
            (head, value, extra), step, table = journal.entry(position), run.step, run.table
            shown: int | str = value
            if head < 0 and extra != FOLLOWS:
                shown = "sheet." + ("joined" if head == JOIN else "ended" if head == END else "corrected")
                yield position, table.round, -1, shown
            elif head > 0 and step and step.on_sheet:
                if isinstance(step, Options):
                    shown = step.name + "." + step.choice(step.values, value).label()
                player = extra + 1 if isinstance(step, Counter) else step.whose or table.kit_whose_turn()
                yield position, table.round, player, shown
            run = journal.run_on(run, position + 1)

    def ask_entry(self, position: int) -> "Question":
        step, value = self._journal.run_to(position).step, self._journal.entry(position)[1]
        assert step
        question, choice = Question(step.name, (), value), step.choice(step.fixes or step.values, value)
        question.choice = lambda answers: choice  # type: ignore[method-assign, assignment, return-value]
        question.is_time = step.is_time
        return question

    def change_entry(self, position: int, value: int) -> int:
        """Returns how many entries of the sheet no longer fit, and are remembered."""
        play, journal = self._play, self._journal
        (head, _, extra), state, cursor = journal.entry(position), play.unconfirmed(), journal.run.position
        was_at_end, play.copied = journal.next_answer() == journal.end(), False
        run = journal.run_to(position)
        if position + 1 == journal.end() and extra == 1 and not isinstance(run.step, Counter):
            extra = 0  # nothing was played on from what was settled here, so it is open again
        journal.replace(position, position + 1, [head, value, extra])
        run.makes_marks = False  # they are a sixth of the work, and only the newest is needed soon
        run = journal.run_on(run, cursor - _NEAR)
        run.makes_marks, journal.unmarked = True, journal.first
        journal.run = journal.run_on(run, cursor)
        fits = journal.run.position == cursor and (not state or state[0] == journal.run.head)
        if was_at_end and not (fits or play.tip):
            play.tip = state
        play.show(state if fits else None)
        dropped = [journal.entry(at) for at in range(journal.run.position, cursor)]
        return len([head for head, _, extra in dropped if (head % 2 if head >= 0 else extra != FOLLOWS)])

    def is_corrected_after(self, position: int, player: int) -> bool:
        """Whether a later correction has set the total that this entry goes to."""
        journal = self._journal
        heads = journal.numbers[(position - journal.first) * 3 : (journal.run.position - journal.first) * 3]
        corrected = [corrected_by(heads[at]) for at in range(0, len(heads), 3) if heads[at] < END]
        return any(not index and (item == player or not item or not player) for index, item in corrected)
