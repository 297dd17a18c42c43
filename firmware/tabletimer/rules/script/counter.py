"""The draft of a `Counter`: one player's change so far. Few scripts need it."""

from tabletimer.rules import events
from tabletimer.rules.choice import Choice
from tabletimer.rules.script.drafts import Draft
from tabletimer.rules.script.run import Run
from tabletimer.rules.script.steps import Step


class CounterDraft(Draft):
    keeps_later = False
    choice: Choice

    def __init__(self, run: Run, step: Step, last: list[int]) -> None:
        super().__init__(run, step)
        self.marked = (last[2] + 1) % len(run.table.scores) if last else 0

    def back(self, gives_way: bool) -> str:
        change, self.choice.value = self.choice.value, 0
        return events.UNDO if change else events.LEAVE

    def depth(self) -> int:
        return int(self.choice.value != 0)

    def show_entry(self, value: int, extra: int) -> None:
        self.marked = extra

    def is_fix_of(self, earlier: list[int]) -> bool:
        return not earlier[1] or earlier[2] == self.marked

    def load(self, state: list[int]) -> None:
        self.choice.value, self.marked = state[1], state[2]
