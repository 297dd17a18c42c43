"""Everything that a script imports. See docs/make-a-game.md."""

from tabletimer.overlay import load
from tabletimer.rules import events
from tabletimer.rules.script.extras import Correctable, Depends, Extras
from tabletimer.rules.script.play import ScriptPlay
from tabletimer.rules.script.steps import Blank, Counter, Message, Number, Options, Seconds, Timer
from tabletimer.rules.script.table import Table
from tabletimer.screens.script import ScriptGame
from tabletimer.ui import clock, widgets
from tabletimer.ui.canvas import CENTRE, LEFT, RIGHT, WIDTH, Canvas
from tabletimer.ui.fonts import BIG, BOLD, MEDIUM, SMALL, TALL, TEXT, largest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from tabletimer.rules.script.steps import Step
    from tabletimer.ui import scoreboard

    Steps = Generator[Step, Any, None]
    Setup = dict[str, Any]
else:
    # The types of what `play_round` returns, and of `table.setup`. MicroPython does not look at types.
    Steps = Setup = None

# fmt: off
__all__ = (
    "BIG", "BOLD", "CENTRE", "LEFT", "MEDIUM", "RIGHT", "SMALL", "TALL", "TEXT", "WIDTH", "Blank", "Canvas",
    "Correctable", "Counter", "Depends", "Extras", "Message", "Number", "Options", "ScriptGame", "ScriptPlay",
    "Seconds", "Setup", "Steps", "Table", "Timer", "clock", "events", "largest", "scoreboard", "widgets",
)
# fmt: on


def __getattr__(name: str) -> object:
    """The scoreboard is loaded only for a script that imports it."""
    if name != "scoreboard":
        raise AttributeError(name)
    return load("tabletimer.ui.scoreboard")
