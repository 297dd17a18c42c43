"""What the menu does to a script's journal: a correction, a join, an end, and a fix on the sheet."""

from tabletimer.rules.choice import Choice
from tabletimer.rules.numbers import WideNumber
from tabletimer.rules.script.changes import END, FOLLOWS, JOIN, corrected_by, correction_head
from tabletimer.rules.script.extras import for_setup
from tabletimer.rules.script.steps import Counter, Options
from tabletimer.rules.setup import Question
from tabletimer.saving.record import is_among

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from tabletimer.rules.play import Entry
    from tabletimer.rules.script.extras import Correctable
    from tabletimer.rules.script.play import ScriptPlay


class _Worded(Choice):
    words: dict[int, str]

    def label_of(self, value: int) -> str:
        return self.words.get(value) or str(value)


class _Question(Question):
    def __init__(self, name: str, choice: "Callable[[int], Any]", value: int) -> None:
        super().__init__(name, (), value)
        self._choice = choice

    def choice(self, answers: dict[str, int]) -> "Any":
        return self._choice(answers[self.name])


class Mending:
    def __init__(self, play: "ScriptPlay") -> None:
        self._play, self._journal = play, play.journal
        self.who = play.table.kit_who

    def summary(self) -> tuple[int, list[object]]:
        """The round, and everybody's total if there are any."""
        play, field = self._play, self._journal.extras.corrections[0].field
        totals = play.value_of(field) if hasattr(play.table, field) else []
        return play.table.round, totals if isinstance(totals, list) else []

    # Corrections, joins and ends

    def counters(self) -> "list[Question]":
        play, questions = self._play, []
        run, has_begun = self._journal.run, bool(play.choice and play.unconfirmed()) or play.timing()
        for index, item, counter, value, pending in self._numbers():
            question = self._question(self.who + str(item) if item else counter.field, counter, value)
            if item:
                question.titled(self.who, item)
            # The first of them is what the turn is about to change.
            is_due = (run.follows_timer and play.choice) or (has_begun and item and not pending)
            question.before_turn = bool(is_due and not index and item in (0, play.player()))
            questions.append(question)
        return questions

    def correct(self, answers: dict[str, int]) -> None:
        changes = []
        for index, item, counter, value, pending in self._numbers():
            answer = answers[self.who + str(item) if item else counter.field]
            if answer != value:
                changes.append((correction_head(index, item), answer - pending))
        self._add(changes)

    def newcomers_score(self) -> "Question | None":
        """On 0, a latecomer would be sure to win a game in which the lowest wins."""
        table = self._play.table
        counter = self._journal.extras.corrections[0]
        return self._question("score", counter, max(table.scores)) if table.lowest_wins else None

    def join(self, score: int) -> None:
        self._add([(JOIN, score)])

    def is_mid_round(self) -> bool:
        return self._play.table.kit_mid_round

    def end(self, drops_round: bool) -> None:
        self._add([(END, drops_round)])

    # The sheet

    def sheet_entries(self) -> "list[Entry]":
        """With a line for each change, whose player is -1 and whose value is the key of its text."""
        journal = self._journal
        entries: list[Entry] = []
        run = journal.run_to(journal.first)
        for position in range(journal.first, journal.run.position):
            (head, value, extra), step, table = journal.entry(position), run.step, run.table
            shown: int | str = value
            if head < 0 and extra != FOLLOWS:
                shown = "sheet." + ("joined" if head == JOIN else "ended" if head == END else "corrected")
                entries.append((position, table.round, -1, shown))
            elif head > 0 and step and step.on_sheet:
                if isinstance(step, Options):
                    shown = step.name + "." + step.choice(step.values, value).label()
                player = extra + 1 if isinstance(step, Counter) else step.whose or table.kit_whose_turn()
                entries.append((position, table.round, player, shown))
            run = journal.run_on(run, position + 1)
        return entries

    def ask_entry(self, position: int) -> "Question":
        step, value = self._journal.run_to(position).step, self._journal.entry(position)[1]
        assert step
        question = _Question(step.name, lambda value: step.choice(step.fixes or step.values, value), value)
        question.is_time = step.is_time
        return question

    def change_entry(self, position: int, value: int) -> int:
        """Returns how many entries of the sheet no longer fit, and are remembered."""
        play, journal = self._play, self._journal
        (head, _, extra), state, cursor = journal.entry(position), play.unconfirmed(), journal.run.position
        was_at_end, play.copied = journal.next_answer() == journal.end(), False
        step = journal.run_to(position).step
        if position + 1 == journal.end() and extra == 1 and not isinstance(step, Counter):
            extra = 0  # nothing was played on from what was settled here, so it is open again
        journal.replace(position, position + 1, [head, value, extra])
        journal.seek(cursor)
        fits = journal.run.position == cursor and (not state or state[0] == journal.run.head)
        if was_at_end and not (fits or play.tip):
            play.tip = state
        play.show(state if fits else None)
        dropped = [journal.entry(at) for at in range(journal.run.position, cursor)]
        return len([head for head, _, extra in dropped if (head % 2 if head >= 0 else extra != FOLLOWS)])

    def is_corrected_after(self, position: int, player: int) -> bool:
        """Whether a later correction has set the total that this entry goes to."""
        heads = [self._journal.entry(at)[0] for at in range(position, self._journal.run.position)]
        corrected = [corrected_by(head) for head in heads if head < END]
        return any(not index and (item == player or not item or not player) for index, item in corrected)

    def keep_copy(self) -> None:
        self._play.keep_copy()

    def _numbers(self) -> "Iterator[tuple[int, int, Correctable, int, int]]":
        """Each with its value as it is shown, and how much of that is not yet confirmed."""
        for index, counter in enumerate(self._journal.extras.corrections):
            shown, kept = self._play.value_of(counter.field), getattr(self._play.table, counter.field)
            if isinstance(shown, list):
                for item, value in enumerate(shown):
                    yield index, item + 1, counter, value, value - kept[item]
            else:
                yield index, 0, counter, shown, shown - kept

    def _question(self, name: str, counter: "Correctable", value: int) -> "Question":
        setup = self._play.table.setup
        values, place = for_setup(counter.values, setup), for_setup(counter.place, setup)
        if not is_among(value, values):  # it must be possible to leave it as it is
            is_range = isinstance(values, range)
            values = (
                range(min(value, values[0]), max(value, values[-1]) + 1)
                if is_range
                else sorted(list(values) + [value])
            )

        def choice(value: int) -> Choice:
            if len(values) > 100 or place > 1:
                return WideNumber(values, value, place=place)
            worded = _Worded(values, value)
            worded.words = counter.words or {}
            return worded

        return _Question(name, choice, value)

    def _add(self, changes: list[tuple[int, int]]) -> None:
        play, journal = self._play, self._journal
        play.forget_ahead()
        state, extra = play.unconfirmed(), play.draft.depth() if play.draft else 0
        for head, value in changes:
            journal.numbers += [head, value, extra]
            extra = FOLLOWS
        journal.forward(journal.end())
        play.show(state)
