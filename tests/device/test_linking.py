"""The build links the modules that always load together, and the box keeps few others in memory."""

import pytest

from boards.build import linking
from boards.errors import UserError
from host_sim import play
from tests.helpers import RESUME, append_to, loaded

MODULES = "[name for name, module in __import__('sys').modules.items() if not hasattr(module, '__path__')]"
ALWAYS = {"start", "screens.game", "app", "catalogue"}
SPLIT_THE_HEAP = """
pieces = []
try:
    while True:
        pieces.append(bytearray(4000))
except MemoryError:
    pieces.pop()
for at in range(len(pieces)):
    if at % 4:
        pieces[at] = None
"""


def in_memory(board):
    names = board.evaluate(MODULES)
    return {name.removeprefix("tabletimer.") for name in names if name.startswith("tabletimer.")}


def test_only_the_open_game_and_its_engine_are_in_memory(new_board):
    board = new_board(games="teams,chess")
    play(board, "start teams\npress go\nhold go\nchoose 3\n" + RESUME + "choose sheet\npress back")
    assert in_memory(board) == ALWAYS | {"kit", "games.teams.game"}
    play(board, "start chess")
    own = {name for name in in_memory(board) if name.startswith("games.chess.")}
    imported = {"rules.setup", "screens.questions", "ui.choices"}
    assert own and in_memory(board) - own == ALWAYS | {"rules.sitting"} | imported


def test_every_linked_module_can_be_imported_by_its_own_name(new_board, runtime):
    board = new_board(runtime=runtime)
    for module, name in (("ui.widgets", "header"), ("rules.countdown", "READY"), ("saving.record", "row")):
        found = f"__import__('tabletimer.{module}', None, None, ['{name}'])"
        assert board.evaluate(f"{found}.{name} is {loaded(module)}.{name}")


def test_a_name_that_two_linked_modules_share_is_refused(firmware_copy):
    append_to(firmware_copy / "tabletimer/ui/widgets.py", "\n\ndef require():\n    pass\n")
    with pytest.raises(UserError, match=r"widgets.py:\d+: .* has a require too"):
        linking.link(firmware_copy / "tabletimer", linking.UNITS[1])


def test_the_engine_loads_when_no_free_block_is_as_large_as_its_file(new_board, micropython32):
    board = new_board(runtime="micropython32", games="chess,dice")
    play(board, "start chess\nwait 1s")
    board.evaluate(f"exec({SPLIT_THE_HEAP!r})")
    play(board, "start dice\nexpect screen=dice.roll")
    assert board.console == ""
