"""End to end: the real mpremote, over loopback, to real MicroPython on a littlefs image."""

# ruff: noqa: F811 (the tests name the fixtures that are imported)

import io
import os
import subprocess
import sys
import threading

import pytest

from boards.build import bundle
from boards.flash.usb import Connection
from boards.profiles.profile import load_profile
from firmware.tabletimer import VERSION
from host_sim import Board, play
from host_sim.cli import main
from host_sim.virtual import GUEST
from host_sim.virtual.chip import HARD_RESET
from host_sim.virtual.flash import Flash
from host_sim.virtual.oled import Sh1106
from tests.helpers import PILULE, flash_with, sounds
from tests.tools.conftest import few_files, files, plug_in  # noqa: F401
from tests.tools.loopback import BOOT, FromTheFlash, box_of_1_0, damage_in_transit

REMOUNT = """
class Partition(Image):
    def readblocks(self, block, data, offset=0):
        reads.append(len(data))
        super().readblocks(block, data, offset)

class Flashbdev:
    bdev = Partition()

reads = []
sys.modules["flashbdev"] = Flashbdev()
sys.path[:] = ["/tabletimer"]
try:
    __import__("loader").load()
except ImportError:
    pass  # there is no chip here
with open("long.sav", "wb") as file:
    file.write(b"x" * 400)
from tabletimer import VERSION
print(min(reads), VERSION)
"""


def flash(usb, *options):
    return main(["flash", "--port", usb.port, *options])


@pytest.mark.sample(1)
def test_a_first_install_boots_and_plays_a_turn(plug_in, new_board, files, capsys):
    usb = plug_in()
    assert flash(usb) == 0
    assert usb.flash().files() == files
    assert usb.resets() == 1
    said = capsys.readouterr()
    assert f"Copying 2/{len(files)}: " in said.out and "boot.py" not in said.err
    board = new_board(runtime=FromTheFlash, flash=usb.flash())
    play(
        board,
        PILULE + "press go\npress plus 3\nwait 39s\nexpect sound=on\nwait 3s\npress go\nexpect spaces=3,0",
    )


@pytest.fixture
def first_files():
    return {path: data for path, data in box_of_1_0().items() if not path.startswith("saves/")}


@pytest.fixture
def first_saves():
    return {path: data for path, data in box_of_1_0().items() if path.startswith("saves/")}


@pytest.mark.sample(1)
def test_flashing_over_the_first_release_removes_its_files_and_keeps_saves_and_strangers(
    plug_in, new_board, files, first_files, first_saves
):
    kept = first_saves | {
        "lib/adafruit_ssd1306.py": b"1 / 0",
        "struct.py": b"1 / 0",
        "tabletimer/my.txt": b"!",
    }
    usb = plug_in(flash_with(first_files | kept | {"tabletimer/loader.py": b"1 / 0"}))
    assert flash(usb) == 0
    assert usb.flash().files() == files | kept
    play(new_board(runtime=FromTheFlash, flash=usb.flash()), "expect screen=pilule.turn spaces=7,0")


def test_copying_the_build_by_hand_over_the_first_release_works(
    plug_in, new_board, first_files, first_saves, tmp_path
):
    usb = plug_in(flash_with(first_files | first_saves))
    assert main(["build", "--out", str(tmp_path / "bundle")]) == 0
    copy = ["connect", usb.port, "cp", "-r", "bundle/tabletimer", "bundle/main.py", ":"]
    subprocess.run([sys.executable, "-m", "mpremote", *copy], cwd=tmp_path, check=True)
    board = new_board(runtime=FromTheFlash, flash=usb.flash())
    play(board, "expect screen=pilule.turn spaces=7,0\nhold back\nchoose timer\nexpect rang=none")


def test_a_game_from_outside_flashes_and_plays(plug_in, new_board, own_game):
    usb = plug_in()
    assert flash(usb, "--games", f"{own_game},pilule", "--language", "fr") == 0
    board = new_board(runtime=FromTheFlash, flash=usb.flash())
    play(board, (own_game / "mime.play").read_text().replace("games .", ""))
    play(board, "hold back\nchoose settings\nchoose language\nexpect choice=fr")


@pytest.mark.parametrize("before", ["first release", "other games"])
def test_wherever_a_copy_stops_the_board_plays_the_old_version_or_the_new(
    plug_in, new_board, files, first_files, first_saves, monkeypatch, before
):
    old = first_files if before == "first release" else bundle.build(load_profile(), games="pilule")
    usb = plug_in(flash_with(old | first_saves))
    states, call = [], Connection.call

    def call_and_look(self, *arguments):
        result = call(self, *arguments)
        states.append(usb.flash_now())
        return result

    monkeypatch.setattr(Connection, "call", call_and_look)
    assert flash(usb) == 0
    for state in [*states[:-16:12], *states[-16:]]:
        play(new_board(runtime=FromTheFlash, flash=state), "expect screen=pilule.turn spaces=7,0")


@pytest.mark.sample(1)
def test_a_copy_whose_cable_is_pulled_is_mended_by_another(plug_in, files, capsys):
    older = bundle.build(load_profile(), games="pilule")
    usb = plug_in(flash_with(older))
    usb.unplug_after_bytes = 20_000
    assert flash(usb) == 2
    assert "run this again" in capsys.readouterr().err
    assert usb.flash().files().items() >= older.items()
    usb.unplug_after_bytes = None
    assert flash(usb) == 0
    assert usb.flash().files() == files


@pytest.mark.sample(1)
@pytest.mark.parametrize("path", [bundle.PROGRAM, bundle.LOADER, bundle.MAIN])
def test_a_file_that_arrives_damaged_is_caught_and_replaces_nothing(
    plug_in, files, capsys, monkeypatch, path
):
    damage_in_transit(monkeypatch, "add_to_copy")
    older = files | {path: files[path] + b"\n"}
    usb = plug_in(flash_with(older))
    assert flash(usb) == 2
    assert f"{path} arrived damaged" in capsys.readouterr().err
    assert usb.flash().files() == older


@pytest.mark.sample(1)
def test_the_loader_remounts_a_real_littlefs_and_long_saves_stay_readable(micropython, files, tmp_path):
    image = tmp_path / "flash.img"
    image.write_bytes(flash_with(files).image())
    script = BOOT.format(image=str(image), machine="", extra="", boot_py="") + REMOUNT
    done = subprocess.run([micropython, "-c", script], capture_output=True, text=True)
    assert done.stdout.split()[-2:] == ["256", VERSION], done.stdout + done.stderr
    assert Flash.from_image(image.read_bytes()).files()["long.sav"] == b"x" * 400


@pytest.mark.sample(1)
@pytest.mark.parametrize("answer", ["y", "n", "", EOFError])
def test_it_asks_before_replacing_another_main_and_keeps_a_copy(plug_in, files, mocker, answer):
    theirs = files | {"main.py": b"print('mine')", "main.py.bak": b"older"}
    mocker.patch("builtins.input", side_effect=[answer])
    usb = plug_in(flash_with(theirs))
    assert flash(usb) == (0 if answer == "y" else 2)
    replaced = {"main.py": files["main.py"], "main.py.bak1": b"print('mine')"}
    assert usb.flash().files() == theirs | (replaced if answer == "y" else {})
    assert usb.resets() == 1


def test_a_terminal_shows_how_far_a_copy_is_while_it_runs(plug_in, few_files, monkeypatch):
    shown = []

    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def flush(self):
            shown.append(self.getvalue())

    monkeypatch.setattr(sys, "stdout", Terminal())
    assert flash(plug_in()) == 0
    assert any("100%" in text and "Copying 2/" not in text for text in shown)


@pytest.mark.sample(1)
def test_the_wrong_chip_is_left_alone(plug_in, capsys):
    usb = plug_in(machine="ESP32C3 module with ESP32C3")
    assert flash(usb) == 2
    assert (
        "is an ESP32-C3, but esp32-devkit is for an ESP32; choose another with --board"
        in capsys.readouterr().err
    )
    assert usb.flash().files() == {}
    assert usb.resets() == 1


@pytest.fixture
def check(plug_in, capsys):
    """Runs `tabletimer check` against the virtual chip, with `hand` called every 50 virtual ms."""

    def run(hand, *options, wired_as="esp32-devkit"):
        (guest_reads, host_writes), (host_reads, guest_writes) = os.pipe(), os.pipe()
        wiring = f"sys.path.append({str(GUEST)!r}); import wire; "
        wiring += f"wire.connect(open({guest_reads}, 'rb'), open({guest_writes}, 'w'))"
        ends = open(host_writes, "wb"), open(host_reads, "rb")  # noqa: SIM115

        class OverUsb(FromTheFlash):
            def _start(self):
                return ends

        board = Board(wired_as, runtime=OverUsb, powered=False)

        def live():
            board.switch_on()
            chip = board._chip
            while board._chip is chip:
                hand(board)
                board.wait(50)
            board.restarted = chip.ended_by == HARD_RESET
            board.close()

        thread = threading.Thread(target=live, daemon=True)
        thread.start()
        usb = plug_in(extra=wiring, fds=(guest_reads, guest_writes))
        status = main(["check", "--port", usb.port, *options])
        usb.close()
        os.close(guest_writes)
        thread.join()
        return status, capsys.readouterr().out, board

    return run


def press_each_in_turn(board):
    for index, button in enumerate(("go", "plus", "minus", "back")):
        board.set_button(button, board.now_us // 400_000 == 5 + index)


@pytest.mark.sample(1)
@pytest.mark.parametrize("name", ["esp32-devkit", "esp32-devkit-ssd1309"])
def test_check_passes_good_wiring(check, name):
    status, said, board = check(press_each_in_turn, "--board", name, wired_as=name)
    assert status == 0
    assert "I2C scan: 0x3C" in said and "GO up     PLUS DOWN" in said and said.count(": ok.") == 5
    assert [pitches for _, _, pitches in sounds(board)] == [(2000, 3000, 4000)]
    assert not board.buzzer.energised
    assert board.restarted


def test_check_fails_for_a_missing_display_alone(check):
    def without_display(board):
        board.set_fault("display", True)
        press_each_in_turn(board)

    status, said, _ = check(without_display)
    assert (status, said.count(": ok.")) == (1, 4)


@pytest.mark.sample(1)
def test_check_gives_a_hint_for_each_fault(check):
    def miswired(board):
        board.set_fault("display", True)
        board.set_button("minus", True)

    status, said, _ = check(miswired, "--seconds", "0.3")
    assert status == 1
    assert "check VCC to 3V3, GND, SDA to GPIO 21" in said
    assert "never acknowledge" in said
    assert "MINUS: always down" in said and "GO: never pressed; it should join GPIO 32 to GND" in said


def test_check_notices_swapped_wires(check, tmp_path):
    swapped = tmp_path / "swapped.toml"
    devkit = (bundle.FIRMWARE.parent / "boards/profiles/esp32-devkit.toml").read_text()
    swapped.write_text(devkit.replace("sda = 21", "sda = 22").replace("scl = 22", "scl = 21"))
    assert (
        "SDA and SCL are swapped" in check(lambda board: None, "--seconds", "0", "--board", str(swapped))[1]
    )


@pytest.mark.parametrize(
    ("panel", "profile"), [("esp32-devkit-sh1106", "esp32-devkit"), ("esp32-devkit", "esp32-devkit-sh1106")]
)
def test_check_tells_the_controllers_apart_and_names_the_right_profile(check, panel, profile):
    status, said, _ = check(lambda board: None, "--seconds", "0", "--board", profile, wired_as=panel)
    assert status == 1 and f"use --board {panel}." in said


@pytest.mark.parametrize("identity", [0, 8])
def test_check_knows_both_kinds_of_sh1106(check, monkeypatch, identity):
    monkeypatch.setattr(Sh1106, "identity", identity)
    said = check(lambda board: None, "--seconds", "0", wired_as="esp32-devkit-sh1106")[1]
    assert "it is an SH1106, but" in said
