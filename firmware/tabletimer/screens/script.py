"""Makes a game of a script. The build calls this for each folder that has a game.py."""

import random
from micropython import const

from tabletimer.rules.script.extras import Extras
from tabletimer.rules.script.fields import read_fields, write_fields
from tabletimer.rules.script.journal import Journal
from tabletimer.rules.script.play import ScriptPlay
from tabletimer.rules.script.questions import SetupQuestion
from tabletimer.rules.script.run import mark_of, marked
from tabletimer.rules.script.table import Table
from tabletimer.saving.record import FORMAT_VERSION, Reader
from tabletimer.screens.game import Game
from tabletimer.screens.script_texts import choose_hint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tabletimer.saving.record import Saved
    from tabletimer.ui.canvas import Canvas

LARGEST_SEED = const(0xFFFFFFF)
_STEPS = const("screens.script_steps")
_PRESSES = const("rules.script.presses")


class ScriptGame(Game):
    layout = 2  # a game that was two classes may have saved with this one
    kit_is_script = True
    questions: list[SetupQuestion]

    def __init__(self, script: "Any", fingerprint: int) -> None:
        """The `fingerprint` changes when the script is edited."""
        self._script, self._fingerprint = script, fingerprint
        extras, items = getattr(script, "EXTRAS", None), getattr(script, "SETUP", ())
        self.extras = extras if isinstance(extras, Extras) else Extras()
        self.kept: dict[str, Any] = {}  # from one play to the next
        if not isinstance(items, (tuple, list)):  # one question, with no comma after it
            items = (items,)
        self.questions = [SetupQuestion(item, self._setup_of, self.kept) for item in items]
        self.keeps_recent = self.extras.describe_setup is not None
        super().__init__()

    def unstarted_play(self, seed: int) -> ScriptPlay:
        setup = self._setup_of(self.answers)
        who = self.extras.who or ("team" if "teams" in setup else "player")
        journal = Journal(self._script, self.extras, lambda: Table(setup, seed, who, self.kept))
        return ScriptPlay(journal, self.kit_keep_copy)

    def draw_play(self, canvas: "Canvas", play: ScriptPlay) -> None:
        draw = self.own_screens(self.extras.screens, "SCREENS").get(play.step)
        if draw:
            draw(canvas, play.table, play)
        else:
            self.kit_borrow(_STEPS).draw_step(canvas, play)
        if not canvas.hint:
            choose_hint(canvas, play)

    def describe_setup(self, canvas: "Canvas", answers: dict[str, int]) -> str:
        assert self.extras.describe_setup
        return str(self.extras.describe_setup(canvas, self._setup_of(answers)))

    def watch(self, button: str, down: bool) -> bool:
        clock = self.clock()
        if clock:
            clock.untouched_ms = 0
        return False

    def kit_use_idle_time(self) -> bool:
        """It loads now what a press would have to wait for."""
        if not self.in_play():
            return False
        if _PRESSES in self.kit_borrowed:
            return self.kit_sitting.journal.make_a_mark()  # type: ignore[no-any-return]
        self.kit_presses()
        own = self.own_screens(self.extras.screens, "SCREENS")
        if any(name not in own for name in self.kit_sitting.journal.names):
            self.kit_borrow(_STEPS)
        return True

    def snapshot(self) -> "Saved":
        return [write_fields(self.kept)] + super().snapshot()

    def restore(self, reader: Reader) -> None:
        if reader.version == FORMAT_VERSION:
            self.kept.update(read_fields(Reader(reader.blob())))
        super().restore(reader)

    def erase(self) -> None:
        super().erase()
        self.kept.clear()

    def kit_new_sitting(self) -> ScriptPlay:
        play = self.unstarted_play(random.randint(0, LARGEST_SEED))
        play.journal.seek(0)
        play.show()
        return play

    def kit_presses(self) -> "Any":
        return self.kit_borrow(_PRESSES)

    def kit_write_sitting(self) -> "Saved":
        play = self.kit_sitting
        return [self._fingerprint, play.table.kit_seed, play.recorded] + play.snapshot()  # type: ignore[no-any-return]

    def kit_read_sitting(self, reader: Reader) -> ScriptPlay:
        edited = reader.number() != self._fingerprint
        play = self.unstarted_play(reader.between(0, LARGEST_SEED))
        play.recorded = reader.blob()
        if not play.restore(reader, edited):
            self.kit_lose_answers()
        return play

    def kit_record(self, was_recorded: bool) -> None:
        play = self.kit_sitting
        if self.extras.record:
            before = marked(play.journal.new_table(), play.recorded) if play.recorded else None
            self.extras.record(play.table, self.kept, before)
            play.recorded = mark_of(play.table)

    def kit_lose_answers(self) -> None:
        self.pending_notice = "notice.edited"

    def own_screens(self, screens: "Any", name: str) -> "Any":
        """They may be in a module of the game, which then is not in memory under the menu's pages."""
        is_module = isinstance(screens, str)
        return getattr(self.kit_borrow(f"games.{self.name}.{screens}"), name) if is_module else screens

    def _setup_of(self, answers: dict[str, int]) -> "dict[str, Any]":
        return {question.name: question.step.answer(answers[question.name]) for question in self.questions}
