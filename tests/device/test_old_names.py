import pytest

from host_sim import play
from tests.helpers import append_to

IMPORTS = """
import tabletimer.rules.record
from tabletimer import record, saver
from tabletimer.overlay import Overlay
from tabletimer.record import *
from tabletimer.saving.record import Reader as Moved
from tabletimer.shelf import Shelf

assert Moved is Reader is record.Reader is tabletimer.rules.record.Reader and saver.Saver
"""


@pytest.fixture
def importing_old_names(firmware_copy):
    append_to(firmware_copy / "tabletimer/games/pilule/screens.py", IMPORTS)
    return firmware_copy


def test_a_game_imports_moved_modules_by_their_old_names(new_board, importing_old_names, runtime):
    board = new_board(runtime=runtime, firmware=importing_old_names)
    play(board, "choose pilule\nexpect screen=pilule.players")


def test_a_board_whose_games_use_no_old_name_spends_no_memory_on_them(new_board):
    assert not new_board(games="all").evaluate("'tabletimer.old_names' in sys.modules")
