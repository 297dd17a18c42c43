"""The files under saves/, on a real littlefs."""

import pytest

from boards.flash.backup_file import after_restore
from host_sim import play
from host_sim.virtual.flash import Flash
from tests.helpers import flash_with, loaded, run_until_stalled

STORAGE = loaded("hardware.storage")


@pytest.fixture
def storage_on(new_board, runtime, firmware_copy):
    """Boots a box whose main.py makes these calls, and prints what each returns."""

    def run(*calls, flash=None):
        lines = "".join(
            f"{STORAGE}.{call}\n" if " = " in call else f"print({STORAGE}.{call})\n" for call in calls
        )
        main = f"import sys\nsys.path[:] = ['/tabletimer']\n__import__('loader').load()\n{lines}"
        (firmware_copy / "main.py").write_text(main)
        board = new_board(runtime=runtime, firmware=firmware_copy, flash=flash)
        assert board.crashes == 0, board.console
        return board

    return run


def test_files_in_a_sub_folder_are_written_listed_and_removed(storage_on):
    board = storage_on(
        "names('dice.plays')",
        "write('dice.plays/1.sav', b'one')",
        "write('dice.plays/2.sav', b'two')",
        "remove('dice.plays/1.sav')",
        "remove('dice.plays/1.sav')",
        "names('dice.plays')",
        "read('dice.plays/2.sav')",
    )
    assert board.console.split() == ["[]", *["None"] * 4, "['2.sav']", "b'two'"]
    assert board.flash.files() == {"saves/dice.plays/2.sav": b"two"}


def test_a_cut_while_a_file_goes_into_a_new_sub_folder_leaves_it_in_one_place(storage_on):
    flash, cuts = Flash(), []
    flash.put("saves/dice.sav", b"play")
    flash.on_change = lambda: cuts.append(dict(flash.blocks))
    storage_on("rename('dice.sav', 'dice.plays/1.sav')", flash=flash)
    found = {tuple(Flash(blocks).files().items()) for blocks in cuts}
    assert found == {(("saves/dice.sav", b"play"),), (("saves/dice.plays/1.sav", b"play"),)}


@pytest.mark.slow
def test_two_quick_taps_count_as_two_even_in_the_save_that_tidies_the_folder(new_board):
    board = new_board(games="teams", chip_speed=True)
    play(board, "start teams time=180\npress go")
    met_an_erase = False
    while int(board.status()["seconds"]) > 10 and not met_an_erase:
        run_until_stalled(board)
        play(board, "down plus\nwait 40ms\nup plus")
        met_an_erase = board.stalled()
        play(board, "wait 43ms\ndown plus\nwait 40ms\nup plus\nwait 100ms\nexpect points=2\npress minus 2")
    assert met_an_erase


def test_a_running_clock_is_saved_apart_from_the_other_files_until_it_stops(board):
    play(board, "start pilule\npress go\npress plus\nwait 10s")
    assert "saves/latest/pilule.sav" in board.flash.files()
    play(board, "power cut\nexpect words=1 clock=paused\nwait 2s")
    assert board.flash.files().keys() == {"saves/home.sav", "saves/pilule.sav"}


def test_ctrl_c_leaves_every_save_in_its_place_for_the_tools(new_board, runtime):
    board = new_board(runtime=runtime)
    play(board, "start pilule\npress go\npress plus\nwait 10s")
    newest = board.flash.saves()
    board.ctrl_c()
    board.wait(1000)
    assert board.flash.files() == {f"saves/{name}": data for name, data in newest.items()}


@pytest.mark.parametrize("call", ["remove('dice.sav')", "rename('dice.sav', 'dice.plays/1.sav')"])
def test_no_older_version_is_left_of_a_file_that_goes(storage_on, call):
    flash = flash_with({"saves/dice.sav": b"old", "saves/latest/dice.sav": b"new"})
    board = storage_on("find_unsettled()", "read('dice.sav')", call, "read('dice.sav')", flash=flash)
    assert board.console.split() == ["None", "b'new'", "None", "None"]
    assert b"old" not in flash.files().values()


@pytest.mark.parametrize("sizes", [(40, 40), (40, 41), (41, 40), (512, 600), (600, 600), (600, 512)])
def test_a_cut_leaves_a_file_in_latest_wholly_old_or_new(storage_on, sizes):
    old, new = b"o" * sizes[0], b"n" * sizes[1]
    flash, cuts = flash_with({"saves/latest/dice.sav": old}), []
    flash.on_change = lambda: cuts.append(dict(flash.blocks))
    writing = f"write('dice.sav', b'n' * {sizes[1]})"
    storage_on("find_unsettled()", "settles_later = True", writing, "settle_all()", flash=flash)
    assert {Flash(blocks).saves()["dice.sav"] for blocks in cuts} == {old, new}
    assert flash.files() == {"saves/dice.sav": new}


@pytest.mark.slow
@pytest.mark.parametrize("after_us", range(0, 9000, 1000))
def test_ctrl_c_while_a_running_clock_is_saved_harms_no_file(new_board, after_us):
    board = new_board(chip_speed=True)
    play(board, "start pilule\npress go\npress plus\nwait 5s")
    run_until_stalled(board)
    board.wait(after_us / 1000)
    board.ctrl_c()
    board.wait(1000)
    board.crashes = 0
    play(board, "power cut\nexpect screen=pilule.turn words=1")


def test_a_file_in_latest_does_not_hide_the_save_that_a_backup_brings():
    backup = {"saves/dice.sav": b"restored"}
    assert after_restore({"saves/dice.sav": b"old", "saves/latest/dice.sav": b"new"}, backup) == backup
