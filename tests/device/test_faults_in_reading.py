"""A maker installs a game whose code can no longer read its save, and then mends it."""

import pytest

from host_sim import play
from tests.helpers import play_on

ADDER = """
from tabletimer.rules import events
from tabletimer.rules.choice import Choice
from tabletimer.rules.play import Play
from tabletimer.rules.setup import Question
from tabletimer.screens.game import Game
from tabletimer.ui import widgets

LIMITS = {"most": 999}

class Adding(Play):
    def __init__(self):
        super().__init__()
        self.total = 0
        self._show("add", Choice(range(10), 0))

    def status(self):
        return {"total": self.total}

    def _confirm(self, value):
        self.total += value
        return events.CONFIRM

    def _write(self):
        return [self.position, self.total]

    def _read(self, reader):
        self.position = reader.number()
        self.total = reader.between(0, LIMITS["most"])

class Adder(Game):
    questions = (Question("size", range(3), 1),)

    def new_play(self):
        return Adding()

    def on_show_play(self):
        self.note, self.unit = "so far", "points"

    def draw_play(self, canvas, play):
        widgets.big_number(canvas, play.total)

ACTIVITY = Adder
"""
READS_TOTAL = 'self.total = reader.between(0, LIMITS["most"])'
ADVICE = "`_read` must read the numbers that `_write` gives"
# The code as it was, the typo, and what the console must say.
EVERY_SAVE_FAILS = {
    "wrong key": ('LIMITS["most"]', 'LIMITS["mots"]', "KeyError"),
    "wrong name": ("reader.number()", "reader.numbr()", "AttributeError"),
    "in showing": ('"so far", "points"', '"so far" "points"', "ValueError"),
    "reads more": (READS_TOTAL, READS_TOTAL + "; reader.number()", ADVICE),
    "reads less": (READS_TOTAL, "pass", ADVICE),
}
ONLY_THIS_SAVE_FAILS = {
    "narrow range": ("999", "5", "is 7, but it must be from 0 to 5"),
    "in a branch": (READS_TOTAL, READS_TOTAL + '; self.total and LIMITS["mots"]', "Traceback"),
}


@pytest.fixture
def adder(tmp_path):
    def write(right="", typo=""):
        folder = tmp_path / str(len(list(tmp_path.iterdir()))) / "adder"
        folder.mkdir(parents=True)
        assert right in ADDER
        (folder / "screens.py").write_text(ADDER.replace(right, typo))
        (folder / "en.txt").write_text("title = Adder\nsize = Size\n")
        return str(folder)

    return write


@pytest.fixture
def board(new_board, adder, runtime):
    board = new_board(games=adder(), runtime=runtime)
    play(board, "choose adder\npress go\nchoose 7\nwait 3s")
    return board


@pytest.mark.slow
@pytest.mark.parametrize("fault", EVERY_SAVE_FAILS)
def test_a_fault_in_code_is_reported_as_one_and_the_save_is_not_touched(board, adder, fault):
    right, typo, said = EVERY_SAVE_FAILS[fault]
    saved = board.flash.files()
    board.install(adder(right, typo))
    play_on(board, "wait 3s\nexpect screen=notice.broken\npress go\npress go\nwait 3s")
    files = board.flash.files()
    assert "Traceback" in board.console and said in board.console
    assert said.encode() in files.pop("saves/crash.txt")
    assert files == saved
    board.install(adder())
    play(board, "expect total=7")


@pytest.mark.parametrize("fault", ONLY_THIS_SAVE_FAILS)
def test_a_save_that_alone_does_not_fit_is_told_of_once_and_is_back_when_the_code_is_mended(
    board, adder, fault
):
    right, typo, said = ONLY_THIS_SAVE_FAILS[fault]
    saved = board.flash.files()
    board.install(adder(right, typo))
    assert said in board.console
    play_on(board, "expect screen=notice.damaged\nwait 1s\npower cut\nexpect screen=home")
    play_on(board, "choose adder\nexpect screen=adder.size\nwait 3s")
    assert board.flash.files() == saved | {"saves/adder.sav.bad1": saved["saves/adder.sav"]}
    board.install(adder())
    play(board, "expect total=7")


@pytest.mark.parametrize(
    ("then", "outcome"),
    [
        ("choose adder\npress go\nchoose 2", "expect total=2"),
        ("choose settings\nchoose erase\nchoose yes", "choose adder\nexpect screen=adder.size"),
    ],
    ids=["a new play", "erasing"],
)
def test_a_save_that_does_not_fit_gives_way_to_what_the_players_do_next(board, adder, then, outcome):
    board.install(adder("999", "5"))
    play(board, f"press go\n{then}\nwait 3s")
    board.install(adder())
    play(board, outcome)
