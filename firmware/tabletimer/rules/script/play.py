"""What the buttons do to a journal, and to the draft on screen."""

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
    from tabletimer.rules.script.drafts import Draft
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
        self._backed = False  # the last press was BACK
        self.copied = False  # since BACK was last pressed

    # What is on screen

    def show(self, state: "list[int] | None" = None) -> None:
        """The step at the cursor: in that state if it is this step's, or else as it is remembered."""
        run, ahead = self.journal.run, self._remembered()
        self.draft = draft = draft_for(self.journal)
        self.table, self.asked = run.table, None if run.ended_early else run.step
        self.step = self.asked.name if self.asked else RESULT
        self._fresh = draft.state() if draft else []
        if draft and state and state[0] == draft.head:
            draft.load(state)
        elif draft and ahead:
            draft.show_entry(ahead[1], ahead[2])
        elif draft and self._is_at_tip():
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
        return (
            self.draft.marked + 1
            if self.draft and isinstance(self.draft.step, Counter)
            else self.table.kit_whose_turn()
        )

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
            (goes_on or extras.corrects_result) and self._first_counter() != [],
            any(journal.numbers[at] > 0 and journal.numbers[at] % 2 for at in range(0, cursor_at, 3)),
            goes_on and 0 < len(scores) < extras.joins_up_to,
            goes_on and extras.can_end and bool(scores),
        )

    def summary(self) -> "tuple[int, Any]":
        """The round, and everybody's total if there are any."""
        totals = self._first_counter()
        return self.table.round, totals if isinstance(totals, list) else []

    def _first_counter(self) -> "Any":
        field = self.journal.extras.corrections[0].field
        return self.value_of(field) if hasattr(self.table, field) else []

    def hold_target(self) -> object:
        return self.countdown if self.timing() and not getattr(self.asked, "until_go", False) else None

    # Buttons and time

    def go(self) -> str:
        draft, self.revival, self._backed = self.draft, [], False
        assert draft
        if isinstance(self.asked, Counter) and not draft.depth():
            draft.marked = (draft.marked + 1) % len(self.table.scores)
            return events.CLICK
        if not isinstance(draft, TimerDraft) or (draft.step.until_go and draft.countdown.ticking):
            return self._confirm(draft)
        self._forget_tip()
        return draft.countdown.toggle()

    def go_released(self) -> str:
        return events.NOTHING

    def adjust(self, direction: int) -> str:
        draft, timing, self._backed = self.draft, self.timing(), False
        if not (draft and self.asked):
            return events.NOTHING
        if timing and isinstance(draft, TimerDraft) and draft.step.spends:
            if not draft.countdown.seconds():
                return events.NOTHING
            if not self.value_of(self.journal.extras.tokens[direction < 0]):
                return events.REFUSE
        event = draft.adjust(direction)
        if event and (timing or not draft.countdown):
            self._forget_tip()
        is_last = event == events.WORD and isinstance(draft, TimerDraft) and draft.is_counted_out()
        return self.end_early() if is_last else event

    def time_up(self) -> None:
        assert self.draft
        self.revival = []
        self._confirm(self.draft)

    def end_early(self) -> str:
        draft = self.draft
        assert isinstance(draft, TimerDraft)
        event = self._confirm(draft)
        if draft.is_counted_out():
            draft.back(False)  # if that last one was a slip, BACK brings the timer back without it
        draft.revived = True
        self.revival = draft.state()
        return event

    def back(self) -> str:
        journal, draft, found = self.journal, self.draft, self.unconfirmed()
        position, self._backed, self.copied = journal.run.position, True, False
        start = self._start_of_last_change()
        if start < position and (self.finished() or not draft or draft.depth() <= journal.entry(start)[2]):
            journal.seek(start)
            self.show(found)
            return events.UNDO
        if self.refuses_back():
            return events.REFUSE
        was_ticking = bool(self.countdown and self.countdown.ticking)
        gives_way = position > journal.first and bool(self.revival or getattr(self.asked, "running", False))
        event = draft.back(gives_way and start == position) if draft else events.LEAVE
        if event == events.LEAVE and position == journal.first:
            return event
        # A word that is taken off a running timer is not remembered, because the turn goes on.
        if event == events.LEAVE or (event and not was_ticking and draft and not draft.keeps_later):
            self.remember(found)
        return self._step_back(position - 1) if event == events.LEAVE else event

    def pause_for_home(self) -> str:
        """Coming back takes a GO, which ends the chance to revive a timer."""
        self.revival, self._backed = [], False
        return self.countdown.pause() if self.countdown else events.NOTHING

    # Putting back

    def remember(self, state: list[int]) -> None:
        if not self.tip and self.journal.next_answer() == self.journal.end():
            self.tip = state

    def can_put_back(self) -> bool:
        journal, countdown = self.journal, self.countdown
        if self.timing() and not (self._backed and countdown and countdown.state == PAUSED):
            return False
        if journal.next_answer() > journal.run.position:  # of these, only a correction fits a result
            return not self.finished() or journal.entry(journal.run.position)[0] < -2
        return not self.finished() and (bool(self._remembered()) or self._is_at_tip())

    def put_back(self, as_it_was: bool = False) -> str:
        """A number that was changed on screen is confirmed first, unless all is to be `as_it_was`."""
        journal, found, start = self.journal, self.unconfirmed(), self.journal.next_answer()
        self.revival, self._backed, self.table.kit_sound = [], False, ""
        journal.forward(start)
        draft = self.draft
        if draft and self._remembered() and not as_it_was:
            if draft.keeps_later:
                self._enter(draft)
            elif draft.revived and start + 1 == journal.end():
                self.revival = draft.state()  # so that BACK revives it again
        journal.forward(journal.end())
        if journal.run.position == journal.end() and self._is_at_tip():
            found, self.tip = self.tip, []
        elif journal.run.position > start:
            found = []
        self.show(found)
        return self.table.kit_sound if self.finished() and self.table.kit_sound else events.CONFIRM

    def forget_ahead(self, is_fix: bool = False) -> None:
        """With `is_fix`, only the last entry goes, and another takes its place."""
        journal = self.journal
        position = journal.run.position
        if position < journal.end() and not is_fix:
            self._copy_once()
        self._forget_tip(True)
        journal.replace(position, journal.end(), [])
        spent = sum([count for at, count in self.spent.items() if at >= position])
        self.spent = {_FOR_GOOD: spent} if spent else {}

    # Saving

    def snapshot(self) -> "Saved":
        """What changes while a timer runs comes last."""
        spent = [number for pair in self.spent.items() for number in pair]
        saved = self.journal.snapshot() + row(spent) + row(self.tip) + row(self.revival)
        # With no state, `show` would put what is remembered in place of an untouched step.
        state = self.unconfirmed() or (self._fresh if self.tip or self._remembered() else [])
        return saved + [self._backed] + row(state)

    def restore(self, reader: "Reader", edited: bool) -> bool:
        """Returns whether all of it still fits the script."""
        is_whole, spent = self.journal.restore(reader, edited), reader.any_row()
        self.spent = {spent[at]: spent[at + 1] for at in range(0, len(spent), 2)}
        self.tip, self.revival, self._backed = reader.any_row(), reader.any_row(), reader.flag()
        state = reader.any_row()
        self.show(state if is_whole else None)
        return is_whole and (not state or (self.draft is not None and state[:2] == self.draft.state()[:2]))

    # From step to step

    def _remembered(self) -> list[int]:
        """The answer that the step on screen had, if BACK took one. Another player's does not count."""
        journal = self.journal
        entry = journal.entry(journal.next_answer())
        return entry if entry and journal.run.waits_for(entry[0]) else []

    def _is_at_tip(self) -> bool:
        journal = self.journal
        return bool(self.tip) and self.tip[0] == journal.run.head and journal.next_answer() == journal.end()

    def _start_of_last_change(self) -> int:
        """Of the correction, join or end just before the cursor. If there is none, it is the cursor."""
        journal = self.journal
        position = journal.run.position
        while position > journal.first and journal.entry(position - 1)[0] < 0:
            position -= 1
            if journal.entry(position)[2] >= 0:
                break
        return position

    def _step_back(self, position: int) -> str:
        value, revival, self.revival = self.journal.entry(position)[1], self.revival, []
        self.journal.seek(position)
        self.show(revival)
        if getattr(self.asked, "spends", False):
            self.spent[position] = 0 if revival else value
        return events.UNDO

    def _confirm(self, draft: "Draft") -> str:
        journal = self.journal
        if journal.next_answer() > journal.run.position:  # only holding GO puts such an entry back
            self._copy_once()
            journal.replace(journal.run.position, journal.next_answer(), [])
        self.table.kit_sound = ""
        self._enter(draft)
        self.show()
        following = self.draft
        if isinstance(following, TimerDraft) and self.asked and not self._is_waiting(following):
            self._start_if_due(draft, following)
        return self.table.kit_sound or events.CONFIRM

    def _is_waiting(self, draft: TimerDraft) -> bool:
        """A turn that was already ended stays paused when it is passed again."""
        return draft.step.until_go and bool(self._remembered())

    def _start_if_due(self, before: "Draft", draft: TimerDraft) -> None:
        if isinstance(before.step, Timer) and before.step.runs_on and before.countdown:
            from tabletimer.rules.script.countdowns import following

            self._forget_tip()
            draft.countdown = following(before.countdown, draft.step, draft.countdown)
        elif draft.step.running:
            draft.countdown.toggle()

    def _enter(self, draft: "Draft") -> None:
        """At the cursor, in place of any answer that is remembered there."""
        journal, entry, old = self.journal, draft.entry(), self._remembered()
        position = journal.run.position
        is_last = position + 1 >= journal.end()
        if old and draft.keeps_later:
            if old[1] != entry[1]:
                if not is_last:
                    self._copy_once()
                journal.replace(position, position + 1, entry)
        elif old and old[1] == entry[1] and (draft.revived if draft.countdown else old[2] == entry[2]):
            journal.replace(position, position + 1, entry)  # only a timer's time can differ
        else:
            self.forget_ahead(bool(old) and is_last and draft.is_fix_of(old))
            journal.numbers += entry
        journal.forward(position + 1)

    def _forget_tip(self, anywhere: bool = False) -> None:
        """The players go on from the draft that is on screen."""
        tip, draft = self.tip, self.draft
        if tip and (anywhere or self.journal.next_answer() == self.journal.end()):
            if not (draft and tip[0] == draft.head and draft.is_fix_of(tip)):
                self._copy_once()
            self.tip = []

    def _copy_once(self) -> None:
        if not self.copied:
            self.keep_copy()
        self.copied = True
