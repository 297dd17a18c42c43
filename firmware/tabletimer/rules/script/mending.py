"""What the menu does to a script's journal: a correction, a join and an end."""

from tabletimer.rules.choice import Choice, WideNumber
from tabletimer.rules.question import Question
from tabletimer.rules.script.changes import END, FOLLOWS, JOIN, correction_head
from tabletimer.rules.script.extras import for_setup
from tabletimer.saving.record import is_among

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tabletimer.rules.script.extras import Correctable
    from tabletimer.rules.script.play import ScriptPlay


class Mending:
    def __init__(self, play: "ScriptPlay") -> None:
        self._play, self._journal, self._who = play, play.journal, play.table.kit_who

    def counters(self) -> "list[Question]":
        play, questions = self._play, []
        run, has_begun = self._journal.run, bool(play.choice and play.unconfirmed()) or play.timing()
        for index, item, counter, value, pending in self._numbers():
            question = self._question(self._who + str(item) if item else counter.field, counter, value)
            if item:
                question.titled(self._who, item)
            # The first of them is what the turn is about to change.
            is_due = (run.follows_timer and play.choice) or (has_begun and item and not pending)
            question.before_turn = bool(is_due and not index and item in (0, play.player()))
            questions.append(question)
        return questions

    def correct(self, answers: dict[str, int]) -> None:
        changes = []
        for index, item, counter, value, pending in self._numbers():
            answer = answers[self._who + str(item) if item else counter.field]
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

        def choice(answers: dict[str, int]) -> Choice:
            if len(values) > 100 or place > 1:
                return WideNumber(values, answers[name], place=place)
            return Choice(values, answers[name], counter.words)

        question = Question(name, values, value)
        question.choice = choice  # type: ignore[method-assign]
        return question

    def _add(self, changes: list[tuple[int, int]]) -> None:
        play, journal = self._play, self._journal
        play.forget_ahead()
        state, extra = play.unconfirmed(), play.draft.depth() if play.draft else 0
        for head, value in changes:
            journal.numbers += [head, value, extra]
            extra = FOLLOWS
        journal.forward(journal.end())
        play.show(state)
