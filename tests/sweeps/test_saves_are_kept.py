"""Whatever state a board is in, flashing loses no save without a yes to just that."""

# ruff: noqa: F811 (the tests name the fixtures that are imported)

import pytest

from boards.flash import board_saves, images, usb
from host_sim import play
from host_sim.virtual.flash import Flash
from tests.tools.bootloader import ERASED, FILES_AT
from tests.tools.conftest import chip, few_files, files, plug_in, site  # noqa: F401
from tests.tools.loopback import PLAYED_ON_1_1, FromTheFlash, damage_in_transit
from tests.tools.stock_images import ESP32, image_of, stock_image

pytestmark = pytest.mark.slow

SAVES = {
    "saves/pilule.sav": b"TT" + bytes(range(250)) * 20,
    "saves/pilule.plays/1.sav": b"TT" + bytes(range(200)) * 20,
    "saves/pilule.plays/20.sav": b"TT\x03",
    "saves/timer.sav.bad1": b"\xff",
    "saves/any/other folder/é": b"",
}
AS_1_1_SHOWED_IT = """
expect screen=scores.enter player=3 round=13 scores=248,332,335,386,164,384,488
hold back
choose chess
choose continue
expect clock=paused side=right times=179,58 moves=1,0
hold back
choose pilule
choose continue
expect screen=pilule.turn team=2 spaces=7,0
"""


@pytest.fixture
def with_image(site):
    return "--image", str(site / images.file_name(ESP32))


def saves_of(image):
    """Read with the settings that 1.1 wrote with."""
    flash = Flash.from_image(image)
    flash.mount(256)
    with flash.in_use() as fs:
        saves = {}
        for name in fs.listdir("saves"):
            with fs.open(f"saves/{name}", "rb") as file:
                saves[f"saves/{name}"] = file.read()
    return saves


@pytest.mark.sample(1)
def test_the_stock_mount_cannot_read_a_long_save_of_1_1():
    with (
        pytest.raises(OSError, match="84"),
        Flash.from_image(PLAYED_ON_1_1).in_use() as fs,
        fs.open("saves/scores.sav", "rb") as file,
    ):
        file.read()


@pytest.mark.sample(1)
@pytest.mark.parametrize("how", ["update", "asleep", "new image", "new image, by esptool"])
def test_a_board_that_1_1_flashed_and_played_on_takes_the_update_with_every_save_whole(
    chip, new_board, files, with_image, how
):
    board = chip(image=stock_image())
    board.put_file_system(PLAYED_ON_1_1)
    if how in ("asleep", "new image, by esptool"):
        board.state = "asleep"
    status, said = board.flash("--yes", *with_image * how.startswith("new image"))
    assert (status, len(board.written)) == (0, how.startswith("new image")), said
    assert ("files with esptool" in said) == how.endswith("by esptool")
    flash = board.usb.flash()
    assert saves_of(flash.image()) == saves_of(PLAYED_ON_1_1)
    with flash.in_use() as fs, fs.open("tabletimer/program.bin", "rb") as program:
        assert program.read() == files["tabletimer/program.bin"]
    play(new_board(runtime=FromTheFlash, flash=flash), AS_1_1_SHOWED_IT)


@pytest.mark.sample(1)
def test_a_sleeping_board_is_restarted_and_updated_without_an_erase(chip, few_files):
    board = chip(SAVES, stock_image())
    board.state = "asleep"
    status, said = board.flash("--yes")
    assert (status, board.written) == (0, []) and "rase" not in said
    assert board.usb.flash().files() == few_files | SAVES


def test_a_micropython_that_does_not_name_itself_is_still_asked_again(chip, few_files):
    board = chip(SAVES, image_of(b"no name here"))
    board.state = "asleep"
    board.usb.answers = lambda: board.state == "running"
    assert (board.flash("--yes")[0], board.written) == (0, [])
    assert board.usb.flash().files() == few_files | SAVES


@pytest.mark.parametrize(
    ("unreadable_from", "advice"), [(2 * FILES_AT, "has MicroPython, but"), (0, "could not read its flash")]
)
def test_a_board_that_stays_silent_is_not_taken_for_blank(chip, unreadable_from, advice):
    board = chip(SAVES, stock_image())
    board.starts_answering, board.unreadable_from = False, unreadable_from
    status, said = board.flash("--yes")
    assert (status, board.written) == (2, []) and advice in said and "rase" not in said


def test_micropython_is_not_replaced_because_boot_was_held(chip):
    board = chip(SAVES, stock_image())
    board.state, board.needs_boot_button, board.starts_answering = "bootloader", True, False
    status, said = board.flash("--yes")
    assert (status, board.written) == (2, []) and "Press its RESET button, without BOOT" in said


@pytest.mark.sample(1)
def test_saves_that_outlived_micropython_are_copied_off_with_esptool(chip, few_files):
    board = chip(SAVES | {"other.py": b""}, image_of(b"Hello from Arduino"))
    status, said = board.flash("--yes")
    assert (status, len(board.written)) == (0, 1) and "Saved games are kept" in said
    assert board.usb.flash().files() == few_files | SAVES


def test_saves_are_found_when_the_first_block_was_being_rewritten(chip, few_files):
    board = chip(SAVES, image_of(b"Hello from Arduino"))
    image = board.usb.image.read_bytes()
    newer = max(image[:4096], image[4096:8192], key=lambda block: int.from_bytes(block[:4], "little"))
    board.put_file_system(ERASED[:4096] + newer + image[8192:])
    assert board.flash("--yes")[0] == 0
    assert board.usb.flash().files() == few_files | SAVES


@pytest.mark.sample(1)
@pytest.mark.parametrize("unreadable_from", [FILES_AT, FILES_AT + 0x10000])
def test_yes_alone_does_not_erase_saves_that_could_not_be_copied(chip, with_image, unreadable_from):
    board = chip(SAVES, stock_image())
    board.state, board.unreadable_from = "asleep", unreadable_from
    status, said = board.flash("--yes", *with_image)
    assert (status, board.written, board.state) == (2, [], "running")
    assert "saved games will be lost" in said and "--lose-saves" in said
    assert board.usb.flash().files() == SAVES


@pytest.mark.parametrize(
    ("options", "answer", "erased"),
    [((), "y", True), (("--yes", "--lose-saves"), "", True), (("--lose-saves",), "n", False)],
)
def test_saves_can_be_given_up_on_purpose(chip, few_files, with_image, options, answer, erased):
    board = chip(SAVES, stock_image())
    board.state, board.unreadable_from = "asleep", FILES_AT
    _, said = board.flash(*options, *with_image, answer=answer)
    assert "saved games will be lost" in said
    assert board.usb.flash().files() == (few_files if erased else SAVES)


@pytest.mark.parametrize("kept_bytes", [0, 64], ids=["no name", "only its name"])
def test_a_file_system_that_will_not_mount_is_explained_and_erased_only_on_purpose(
    chip, few_files, kept_bytes
):
    board = chip(SAVES, stock_image())
    image = board.usb.image.read_bytes()
    block = bytes(4) + image[4:kept_bytes]
    board.put_file_system(block.ljust(4096, b"\0") * 2 + image[8192:])
    status, said = board.flash("--yes")
    assert (status, board.written) == (2, []) and "file system is damaged" in said and "ENODEV" not in said
    assert board.flash()[0] == 0
    assert board.usb.flash().files() == few_files


def test_a_save_that_arrives_damaged_is_read_again_with_esptool(chip, few_files, with_image, monkeypatch):
    damage_in_transit(monkeypatch, "contents")
    board = chip(SAVES, stock_image())
    status, said = board.flash("--yes", *with_image)
    assert status == 0 and "files with esptool" in said
    assert board.usb.flash().files() == few_files | SAVES


@pytest.mark.sample(1)
def test_saves_that_could_not_be_put_back_at_once_are_put_back_by_the_next_flash(chip, few_files, with_image):
    board = chip(SAVES, stock_image())
    board.usb.answers = lambda: not board.written  # it waits for its RESET button
    status, said = board.flash(*with_image)
    assert status == 2 and "Press the board's RESET button" in said
    board.usb.answers = lambda: True
    assert board.flash()[0] == 0
    assert board.usb.flash().files() == few_files | SAVES


def test_an_image_of_ones_own_keeps_the_saves(chip, few_files, with_image, tmp_path):
    board = chip(SAVES | {"other.py": b""}, stock_image())
    assert board.flash(*with_image)[0] == 0
    assert board.usb.flash().files() == few_files | SAVES
    (copy,) = tmp_path.glob("data/tabletimer/from-boards/*/saves/pilule.sav")
    assert copy.read_bytes() == SAVES["saves/pilule.sav"]


def test_a_micropython_that_is_too_old_is_replaced_and_keeps_the_saves(chip, few_files, monkeypatch):
    board = chip(SAVES, stock_image())
    check = usb.check_interpreter
    monkeypatch.setattr(
        usb, "check_interpreter", lambda name, version: check(name, version if board.written else [1, 22, 2])
    )
    status, said = board.flash()
    assert status == 0 and "1.22.2 is too old" in said and "Saved games are kept" in said
    assert board.usb.flash().files() == few_files | SAVES


def test_saves_are_put_back_only_once(chip, few_files):
    board_saves.keep_on_disk(SAVES, None, ESP32)
    for saves in (SAVES, {}):
        board = chip({}, stock_image())
        assert board.flash()[0] == 0
        assert board.usb.flash().files() == few_files | saves


def test_waiting_saves_pass_over_another_board_and_complete_a_copy_that_stopped_halfway(chip, few_files):
    board_saves.keep_on_disk(SAVES, None, ESP32)
    own = {"saves/pilule.sav": b"its own"}
    for before, after in ((few_files | own, own), (own, SAVES | own)):
        board = chip(before, stock_image())
        assert board.flash()[0] == 0
        assert board.usb.flash().files() == few_files | after


def test_waiting_saves_pass_over_a_board_with_another_program(chip, few_files):
    board_saves.keep_on_disk(SAVES, None, ESP32)
    other = chip({"main.py": b"print(1)\n"}, stock_image())
    other.flash(answer="n")
    assert other.usb.flash().files() == {"main.py": b"print(1)\n"}
    erased = chip({}, stock_image())
    assert erased.flash()[0] == 0
    assert erased.usb.flash().files() == few_files | SAVES
