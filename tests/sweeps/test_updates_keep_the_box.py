"""An update keeps the box's wiring and language, and removes no game of the owner's without a yes."""

# ruff: noqa: F811 (the tests name the fixtures that are imported)

import random
import subprocess

import pytest

from boards.build import bundle
from boards.build.new_game import write_new_game
from boards.flash import images
from boards.flash.box import Box, box_in
from boards.profiles.chips import CHIPS
from boards.profiles.profile import built_in_names, load_profile
from host_sim.cli import main
from host_sim.virtual.flash import LOADER_READ_SIZE, Flash
from tests.helpers import ROOT
from tests.tools.conftest import chip, plug_in, site  # noqa: F401
from tests.tools.loopback import ATTIC, PLAYED_ON_1_1, box_of_1_0, box_of_1_2
from tests.tools.stock_images import ESP32, image_of, stock_image

SAVES = {"saves/life.sav": b"TT\x03 of the owner's game"}
SMALL = ("--games", "dice")


def built(board="esp32-devkit", language="en", games="dice"):
    return bundle.build(load_profile(board), games=games, language=language)


@pytest.mark.sample(7)
@pytest.mark.parametrize("name", [*built_in_names(), ATTIC])
def test_the_wiring_that_is_read_from_a_box_builds_the_same_program(name):
    files = built(name, "fr")
    box = box_in(files)
    assert bundle.build(box.profile(load_profile(name).chip), games="dice", language=box.language) == files


@pytest.mark.sample(3)
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (box_of_1_0, ("1.0", 1, "en", "gribouille pilule", [])),
        (
            lambda: Flash.from_image(PLAYED_ON_1_1).files(LOADER_READ_SIZE),
            ("1.1", 2, "en", "gribouille pilule teams turns chess scores", []),
        ),
        (box_of_1_2, ("1.2", 3, "fr", "pilule life", ["life"])),
    ],
)
def test_each_release_is_read(files, expected):
    box = box_in(files())
    assert (box.version, box.save_format, box.language, " ".join(box.games), box.own_games) == expected
    assert box.profile(ESP32).pins == load_profile(ATTIC if box.version == "1.2" else "esp32-devkit").pins


@pytest.mark.sample(1)
def test_a_changed_copy_of_a_shipped_game_on_an_old_box_is_the_owners():
    files = Flash.from_image(PLAYED_ON_1_1).files(LOADER_READ_SIZE)
    files[bundle.PROGRAM] = files[bundle.PROGRAM].replace(b"Valid words", b"Right words")
    assert box_in(files).own_games == ["pilule"]


@pytest.mark.sample(1)
def test_damage_never_gives_another_wiring():
    files, generator = box_of_1_2(), random.Random(1)
    program, wiring = files[bundle.PROGRAM], box_in(files).wiring
    found = set()
    for at in generator.sample(range(program.index(wiring.encode()) + len(wiring)), 400):
        for damaged in (program[:at], program[:at] + bytes([program[at] ^ 1]) + program[at + 1 :]):
            found.add(box_in({bundle.PROGRAM: damaged}).wiring)
    assert found == {wiring, ""}


@pytest.mark.sample(1)
def test_a_board_with_another_program_is_no_box_but_one_that_lost_its_program_is():
    assert box_in({"main.py": b"print(1)"}) is None
    assert box_in({"main.py": built()["main.py"]}) == Box()


@pytest.mark.sample(1)
def test_with_no_board_named_a_lolin_keeps_its_battery_and_its_language(chip):
    board = chip(built("lolin-d32", "fr", "levels"), stock_image())
    status, said = board.flash(*SMALL, answer="n")
    assert status == 0 and "Keeping the box's wiring (lolin-d32)" in said
    assert board.usb.flash().files() == built("lolin-d32", "fr")


def test_with_no_board_named_a_c3_is_updated(chip):
    kind = CHIPS["esp32c3"]
    old = built("esp32-c3-supermini", games="levels")
    board = chip(old, stock_image(kind), kind, machine="LOLIN_C3_MINI with ESP32-C3FH4")
    assert board.flash(*SMALL, "--language", "fr", answer="n")[0] == 0
    assert board.usb.flash().files() == built("esp32-c3-supermini", "fr")


@pytest.mark.sample(1)
@pytest.mark.parametrize("how", ["update", "new image", "by esptool", "in two runs"])
def test_a_box_of_1_2_keeps_a_custom_wiring_and_its_language(chip, site, how):
    board = chip(box_of_1_2() | SAVES, image_of(b"Arduino") if how == "by esptool" else stock_image())
    image = ("--image", str(site / images.file_name(ESP32)))
    if how == "in two runs":
        board.usb.answers = lambda: not board.written  # it waits for its RESET button
        assert board.flash(*SMALL, "--yes", *image)[0] == 2
        board.usb.answers = lambda: True
    status, said = board.flash(*SMALL, "--yes", *image * (how == "new image"))
    assert (status, len(board.written)) == (0, how != "update") and "would remove: life." in said
    assert board.usb.flash().files() == built(ATTIC, "fr") | SAVES


@pytest.mark.sample(1)
@pytest.mark.parametrize("answer", ["y", "n"])
def test_another_board_than_the_boxs_own_is_named_and_asked_about(chip, answer):
    board = chip(built("lolin-d32"), stock_image())
    status, said = board.flash(*SMALL, "--board", "esp32-devkit", answer=answer)
    assert "wired as lolin-d32, but --board says esp32-devkit (battery.pin from 35 to none" in said
    assert (status, board.usb.flash().files()) == ((0, built()) if answer == "y" else (2, built("lolin-d32")))


def test_naming_the_boxs_own_board_asks_nothing(chip):
    assert chip(built(ATTIC), stock_image()).flash(*SMALL, "--board", str(ATTIC), answer="n")[0] == 0


@pytest.mark.sample(1)
@pytest.mark.parametrize("answer", ["y", "n"])
def test_a_wiring_that_cannot_be_read_is_asked_about(chip, answer):
    old = built("lolin-d32")
    old[bundle.PROGRAM] = old[bundle.PROGRAM].replace(b'"go": 32', b'"go": 33')
    board = chip(old, stock_image())
    status, said = board.flash(*SMALL, answer=answer)
    assert "wiring can't be read" in said and "Use the wiring of esp32-devkit?" in said
    assert (status, board.usb.flash().files()) == ((0, built()) if answer == "y" else (2, old))


@pytest.mark.sample(1)
@pytest.mark.parametrize("name", ["hum", "dice"], ids=["a name of its own", "a shipped game's name"])
def test_with_no_keyboard_an_owners_game_stops_the_update_unless_it_comes_along(chip, tmp_path, mocker, name):
    folder = write_new_game(tmp_path / "hum").parent.rename(tmp_path / name)
    old = built(games=["levels", folder])
    board = chip(old, stock_image())
    asked = mocker.patch("builtins.input", side_effect=EOFError)
    assert main(["flash", "--port", board.usb.port, *SMALL]) == 2
    assert f"would remove: {name}." in asked.call_args.args[0] and board.usb.flash().files() == old
    mocker.patch("host_sim.trial.try_game")
    assert main(["flash", "--port", board.usb.port, "--games", str(folder)]) == 0
    assert board.usb.flash().files() == built(games=[folder])


def test_going_back_to_an_older_release_is_asked_about(chip, monkeypatch):
    board = chip(built(games="levels"), stock_image())
    monkeypatch.setattr("boards.flash.wishes.VERSION", "1.1.10")
    status, said = board.flash(*SMALL, answer="n")
    assert status == 2 and "the older 1.1.10 may not open its saves" in said


def test_check_tries_the_boxs_own_pins(chip, capsys):
    board = chip(built(ATTIC), stock_image())
    main(["check", "--port", board.usb.port, "--seconds", "0"])
    assert "Checking the wiring of attic." in capsys.readouterr().out


@pytest.mark.sample(2)
@pytest.mark.parametrize("target", ["flash", "check"])
def test_make_names_no_board_unless_it_is_given_one(target):
    def command(*options):
        dry_run = ["make", "--dry-run", "--old-file=.venv/.user", target, *options]
        return subprocess.run(dry_run, cwd=ROOT, capture_output=True, text=True, check=True).stdout

    assert "--board" not in command() and '--board "lolin-d32"' in command("BOARD=lolin-d32")
