"""A script's play: its journal, the draft on screen, and what BACK has taken. See also presses.py."""

from micropython import const

from tabletimer.rules import events
from tabletimer.rules.clock import PAUSED
from tabletimer.rules.events import RESULT
from tabletimer.rules.script.drafts import TimerDraft, draft_for
from tabletimer.rules.script.steps import MINUS_TOKEN, Counter, Timer
from tabletimer.saving.record import row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from tabletimer.rules.choice import Choice
    from tabletimer.rules.countdown import Countdown
    from tabletimer.rules.script.journal import Journal
    from tabletimer.saving.record import Reader, Saved

_FOR_GOOD = const(1_000_000_000)  # a position that the cursor never passes


class ScriptPlay:
    """A script's drawing may use `step`, `choice`, `countdown`, `count()`, `player()` and `value_of()`."""

    hold_text = "hold.finish"
    recorded = b""  # the table, as it was when the script last recorded this play

    def __init__(self, journal: "Journal", keep_copy: "Callable[[], None]") -> None:
        """`keep_copy` is called just before something is lost that BACK and holding GO can't bring back."""
        self.journal, self.keep_copy, self.play = journal, keep_copy, self
        self.tip: list[int] = []  # the draft that was on screen after the last entry, until BACK took it
        self.revival: list[int] = []  # the draft of a timer that was just ended early
        # By position, the tokens of timers that BACK has passed. Those stay spent.
        self.spent: dict[int, int] = {}
        self.backed = False  # the last press was BACK
        self.copied = False  # since BACK was last pressed

    # What is on screen

    def show(self, state: "list[int] | None" = None) -> None:
        """The step at the cursor: in that state if it is this step's, or else as it is remembered."""
        run, ahead = self.journal.run, self.remembered()
        self.draft = draft = draft_for(self.journal)
        self.table, self.asked = run.table, None if run.ended_early else run.step
        self.step = self.asked.name if self.asked else RESULT
        self._fresh = draft.state() if draft else []
        if draft and state and state[0] == draft.head:
            draft.load(state)
        elif draft and ahead:
            draft.show_entry(ahead[1], ahead[2])
        elif draft and self.is_at_tip():
            is_ready = draft.countdown and not self.tip[3]  # only its length was chosen
            if draft.keeps_later or is_ready or getattr(draft.step, "running", False):
                draft.load(self.tip)
                self.tip = []

    @property
    def choice(self) -> "Choice | None":
        return self.draft.choice if self.draft and self.asked else None

    @property
    def countdown(self) -> "Countdown | None":
        return self.draft.countdown if self.draft and self.asked else None

    def status(self) -> dict[str, object]:
        table, extras, step = self.table, self.journal.extras, self.asked
        status = table.kit_fields()
        status.pop("lowest_wins", None)
        if not step and table.scores:
            status = {"winner": table.leaders()}
        elif self.player():
            status[table.kit_who] = self.player()
        elif not status.get(table.kit_who, 1):
            del status[table.kit_who]
        for field in list(extras.tokens) + ["scores"] * bool(table.scores):
            status[field] = self.value_of(field)
        if isinstance(step, Timer) and len(step.values) > 1:
            status["points"] = self.count()
        if table.kit_end and table.kit_end[0]:
            status[RESULT] = table.kit_end[0]
        if extras.status:
            status.update(extras.status(table, self))
        return status

    def clock(self) -> "Countdown | None":
        return self.countdown

    def timing(self) -> bool:
        countdown = self.countdown
        return countdown is not None and countdown.started()

    def open_choice(self) -> "Choice | None":
        """A timer's length can be chosen only until it starts."""
        return None if self.timing() else self.choice

    def count(self) -> int:
        """Of the timer on screen, or of the one just before."""
        return self.draft.count if self.draft else 0

    def player(self) -> int:
        """Whose turn it is, from 1, or 0 if it is nobody's."""
        draft = self.draft
        return draft.marked + 1 if draft and isinstance(draft.step, Counter) else self.table.kit_whose_turn()

    def value_of(self, field: str) -> "Any":
        """A field of the table, with the tokens and the counter's change that are not confirmed yet."""
        value, draft, tokens = getattr(self.table, field), self.draft, self.journal.extras.tokens
        if field in tokens:
            position = self.journal.run.position
            spent = sum([count for at, count in self.spent.items() if at >= position])
            spent += draft.count if isinstance(draft, TimerDraft) and draft.step.spends else 0
            return max(0, value - (spent // MINUS_TOKEN if tokens.index(field) else spent % MINUS_TOKEN))
        if field == "scores" and isinstance(self.asked, Counter):
            assert draft and draft.choice
            return [score + draft.choice.value * (at == draft.marked) for at, score in enumerate(value)]
        return value

    def unconfirmed(self) -> list[int]:
        """The state of the draft, if anybody has touched it."""
        state = self.draft.state() if self.draft else []
        return [] if state == self._fresh else state

    def is_touched(self) -> bool:
        draft = self.draft
        return bool(self.journal.end() or self.tip or (draft and not draft.keeps_later and draft.depth()))

    def finished(self) -> bool:
        return not self.asked

    def follows_entry(self) -> bool:
        """Whether BACK leads to something that the players entered."""
        journal = self.journal
        head = journal.entry(journal.run.position - 1)[0] if journal.run.position > journal.first else 0
        return head < 0 or head % 2 == 1

    def refuses_back(self) -> bool:
        journal = self.journal
        at_floor = journal.run.position == journal.first and not (self.draft and self.draft.depth())
        return at_floor and bool(journal.end() or self.tip)

    def go_is_quick(self) -> bool:
        """Whether two quick presses of GO can be meant."""
        return isinstance(self.asked, Counter)

    def offers(self) -> tuple[bool, bool, bool, bool]:
        """Whether the menu has a correction, the sheet, a join and an end."""
        journal, scores, goes_on = self.journal, self.table.scores, not self.finished()
        extras, cursor_at = journal.extras, (journal.run.position - journal.first) * 3
        return (
            (goes_on or extras.corrects_result) and self.first_counter() != [],
            any(journal.numbers[at] > 0 and journal.numbers[at] % 2 for at in range(0, cursor_at, 3)),
            goes_on and 0 < len(scores) < extras.joins_up_to,
            goes_on and extras.can_end and bool(scores),
        )

    def first_counter(self) -> "Any":
        field = self.journal.extras.corrections[0].field
        return self.value_of(field) if hasattr(self.table, field) else []

    def hold_target(self) -> object:
        return self.countdown if self.timing() and not getattr(self.asked, "until_go", False) else None

    def go_released(self) -> str:
        return events.NOTHING

    def pause_for_home(self) -> str:
        """Coming back takes a GO, which ends the chance to revive a timer."""
        self.revival, self.backed = [], False
        return self.countdown.pause() if self.countdown else events.NOTHING

    # Putting back

    def can_put_back(self) -> bool:
        journal, countdown = self.journal, self.countdown
        if not self.tip and journal.run.position == journal.end():
            return False
        if countdown and countdown.started() and not (self.backed and countdown.state == PAUSED):
            return False
        if journal.next_answer() > journal.run.position:  # of these, only a correction fits a result
            return not self.finished() or journal.entry(journal.run.position)[0] < -2
        return not self.finished() and (bool(self.remembered()) or self.is_at_tip())

    def forget_ahead(self, is_fix: bool = False) -> None:
        """With `is_fix`, only the last entry goes, and another takes its place."""
        journal = self.journal
        position = journal.run.position
        if position < journal.end() and not is_fix:
            self.copy_once()
        self.forget_tip(True)
        journal.replace(position, journal.end(), [])
        spent = sum([count for at, count in self.spent.items() if at >= position])
        self.spent = {_FOR_GOOD: spent} if spent else {}

    # Saving

    def snapshot(self) -> "Saved":
        """What changes while a timer runs comes last."""
        spent = [number for pair in self.spent.items() for number in pair]
        saved = self.journal.snapshot() + row(spent) + row(self.tip) + row(self.revival)
        # With no state, `show` would put what is remembered in place of an untouched step.
        state = self.unconfirmed() or (self._fresh if self.tip or self.remembered() else [])
        return saved + [self.backed] + row(state)

    def restore(self, reader: "Reader", edited: bool) -> bool:
        """Returns whether all of it still fits the script."""
        is_whole, spent = self.journal.restore(reader, edited), reader.any_row()
        self.spent = {spent[at]: spent[at + 1] for at in range(0, len(spent), 2)}
        self.tip, self.revival, self.backed = reader.any_row(), reader.any_row(), reader.flag()
        state = reader.any_row()
        self.show(state if is_whole else None)
        return is_whole and (not state or (self.draft is not None and state[:2] == self.draft.state()[:2]))

    def remembered(self) -> list[int]:
        """The answer that the step on screen had, if BACK took one. Another player's does not count."""
        journal = self.journal
        entry = journal.entry(journal.next_answer())
        return entry if entry and journal.run.waits_for(entry[0]) else []

    def is_at_tip(self) -> bool:
        journal = self.journal
        return bool(self.tip) and self.tip[0] == journal.run.head and journal.next_answer() == journal.end()

    def forget_tip(self, anywhere: bool = False) -> None:
        """The players go on from the draft that is on screen."""
        tip, draft = self.tip, self.draft
        if tip and (anywhere or self.journal.next_answer() == self.journal.end()):
            if not (draft and tip[0] == draft.head and draft.is_fix_of(tip)):
                self.copy_once()
            self.tip = []

    def copy_once(self) -> None:
        if not self.copied:
            self.keep_copy()
        self.copied = True
