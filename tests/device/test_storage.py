"""The files under saves/, on a real littlefs."""

import pytest

from host_sim.virtual.flash import Flash

STORAGE = "sys.modules['tabletimer.hardware.storage']"


@pytest.fixture
def storage_on(new_board, runtime, firmware_copy):
    """Boots a box whose main.py makes these calls, and prints what each returns."""

    def run(*calls, flash=None):
        lines = "".join(f"print({STORAGE}.{call})\n" for call in calls)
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
