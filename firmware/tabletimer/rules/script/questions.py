"""A script's steps as the questions of its setup."""

from tabletimer.rules.choice import UNSET
from tabletimer.rules.question import Question
from tabletimer.rules.script.extras import Depends
from tabletimer.rules.script.steps import Blank
from tabletimer.saving.record import mistake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tabletimer.rules.choice import Choice

_ALWAYS_THE_SAME = Depends(None)


class SetupQuestion(Question):
    def __init__(self, item: "Any", setup_of: "Any", kept: "dict[str, Any]") -> None:
        """`item` is a step, or a Depends. `setup_of` turns saved answers into those that the script sees."""
        self._depends = depends = item if isinstance(item, Depends) else _ALWAYS_THE_SAME
        self.step: Any = depends.step or item
        step, self._setup_of, self._kept, self.is_time = self.step, setup_of, kept, self.step.is_time
        choice = step.choice(step.values, UNSET if isinstance(step, Blank) else step.default)
        if not choice:
            raise TypeError(mistake("in_setup", step.name))
        super().__init__(step.name, step.values, choice.value)

    def kept_as(self, answers: dict[str, int]) -> str:
        return self._depends.kept_as(self._setup_of(answers)) if self._depends.kept_as else ""

    def asked(self, answers: dict[str, int]) -> bool:
        return not self._depends.when or self._depends.when(self._setup_of(answers))

    def choice(self, answers: dict[str, int]) -> "Choice":
        depends, step, values, key = self._depends, self.step, self.values, self.kept_as(answers)
        if depends.only:
            offered = depends.only(self._setup_of(answers))
            values = [value for value in values if step.answer(value) in offered]
        if depends.place:
            step.place = depends.place(self._setup_of(answers))
        return step.choice(values, self._kept.get(key, self.default) if key else answers[self.name])  # type: ignore[no-any-return]
