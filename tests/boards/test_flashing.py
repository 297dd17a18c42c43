"""End to end: the real mpremote, over loopback, to real MicroPython on a littlefs image."""

import os
import threading

import pytest

from boards import bundle
from boards.deploy import UNFINISHED_MAIN
from boards.profile import load_profile
from boards.usb import Connection
from host_sim import Board, play
from host_sim.cli import main
from host_sim.virtual import GUEST
from host_sim.virtual.on_micropython import OnMicroPython
from tests.boards.loopback import Loopback
from tests.helpers import PILULE, flash_with, pilule_turn, sounds


class FromTheFlash(OnMicroPython):
    def program(self, profile):
        return {}


@pytest.fixture
def plug_in(micropython, tmp_path):
    boards = []

    def make(*arguments, **options):
        boards.append(Loopback(micropython, tmp_path, *arguments, **options))
        return boards[-1]

    yield make
    for board in boards:
        board.close()


@pytest.fixture(scope="module")
def files():
    return bundle.build(load_profile())


def flash(usb, *options):
    return main(["flash", "--port", usb.port, *options])


def test_a_first_install_boots_and_plays_a_turn(plug_in, new_board, files, capsys):
    usb = plug_in()
    assert flash(usb) == 0
    assert usb.flash().files() == files
    assert usb.resets() == 1
    assert f"Copying 2/{len(files) - 1}: " in capsys.readouterr().out
    board = new_board(runtime=FromTheFlash, flash=usb.flash())
    play(
        board,
        PILULE + "press go\npress plus 3\nwait 39s\nexpect sound=on\nwait 3s\npress go\nexpect spaces=3,0",
    )


def test_an_upgrade_removes_our_stale_files_and_keeps_saves_and_strangers(plug_in, new_board, files, capsys):
    before = new_board()
    play(before, PILULE + pilule_turn(7) + "wait 2s")
    kept = before.flash.files() | {
        "boot.py": b"# mine",
        "lib/adafruit_ssd1306.py": b"1 / 0",
        "tabletimer/my.txt": b"!",
    }
    stale = {"tabletimer/app.py": b"1 / 0", "tabletimer/gone.mpy": b"M", "tabletimer/saver/old.mpy": b"M"}
    usb = plug_in(flash_with(files | kept | stale | {"tabletimer/idle.mpy": b"older"}))
    assert flash(usb) == 0
    assert "Copied 1, removed 3" in capsys.readouterr().out
    assert usb.flash().files() == files | kept
    play(new_board(runtime=FromTheFlash, flash=usb.flash()), "expect screen=pilule.turn spaces=7,0")


@pytest.mark.parametrize("after_bytes", [2300, 20_000])
def test_an_interrupted_copy_never_runs_and_is_mended_by_another(plug_in, files, capsys, after_bytes):
    older = {path: data[:-1] for path, data in files.items() if "/screens/" in path}
    usb = plug_in(flash_with(files | older))
    usb.unplug_after_bytes = after_bytes
    assert flash(usb) == 2
    assert "run this again" in capsys.readouterr().err
    left = usb.flash().files()
    assert left["main.py"] == UNFINISHED_MAIN or left.items() >= (files | older).items()
    usb.unplug_after_bytes = None
    assert flash(usb) == 0
    assert usb.flash().files() == files


def test_a_file_that_arrives_damaged_is_caught(plug_in, files, capsys, monkeypatch):
    write = Connection.write
    monkeypatch.setattr(
        Connection, "write", lambda self, path, data: write(self, path, data.replace(b"M", b"?"))
    )
    usb = plug_in(flash_with(files | {"tabletimer/idle.mpy": b"older"}))
    assert flash(usb) == 2
    assert "tabletimer/idle.mpy arrived damaged" in capsys.readouterr().err
    assert usb.resets() == 0


@pytest.mark.parametrize("answer", ["y", "n", "", EOFError])
def test_it_asks_before_replacing_another_main_and_keeps_a_copy(plug_in, files, mocker, answer):
    theirs = files | {"main.py": b"print('mine')", "main.py.bak": b"older"}
    mocker.patch("builtins.input", side_effect=[answer])
    usb = plug_in(flash_with(theirs))
    assert flash(usb) == (0 if answer == "y" else 2)
    replaced = {"main.py": files["main.py"], "main.py.bak1": b"print('mine')"}
    assert usb.flash().files() == theirs | (replaced if answer == "y" else {})


def test_the_wrong_chip_is_left_alone(plug_in, capsys):
    usb = plug_in(machine="ESP32C3 module with ESP32C3")
    assert flash(usb) == 2
    assert (
        "is an ESP32-C3, but esp32-devkit is for an ESP32; choose another with --board"
        in capsys.readouterr().err
    )
    assert usb.flash().files() == {}


@pytest.fixture
def check(plug_in, capsys):
    """Runs `tabletimer check` against the virtual chip, with `hand` called every 50 virtual ms."""

    def run(hand, *options):
        (guest_reads, host_writes), (host_reads, guest_writes) = os.pipe(), os.pipe()
        wiring = f"sys.path.append({str(GUEST)!r}); del sys.modules['time']; import wire; "
        wiring += f"wire.connect(open({guest_reads}, 'rb'), open({guest_writes}, 'w'))"
        ends = open(host_writes, "wb"), open(host_reads, "rb")  # noqa: SIM115

        class OverUsb(FromTheFlash):
            def _start(self):
                return ends

        board = Board(runtime=OverUsb, powered=False)

        def live():
            board.switch_on()
            while board._chip:
                hand(board)
                board.wait(50)

        thread = threading.Thread(target=live, daemon=True)
        thread.start()
        usb = plug_in(extra=wiring, fds=(guest_reads, guest_writes))
        status = main(["check", "--port", usb.port, *options])
        usb.close()
        os.close(guest_writes)
        thread.join()
        return status, capsys.readouterr().out, board

    return run


def test_check_passes_good_wiring(check):
    def press_each_in_turn(board):
        for index, button in enumerate(("go", "plus", "minus", "back")):
            board.set_button(button, board.now_us // 400_000 == 5 + index)

    status, said, board = check(press_each_in_turn)
    assert status == 0
    assert "I2C scan: 0x3C" in said and "GO up     PLUS DOWN" in said and said.count(": ok.") == 5
    assert [pitches for _, _, pitches in sounds(board)] == [(2000, 3000, 4000)]
    assert not board.buzzer.energised


def test_check_gives_a_hint_for_each_fault(check):
    def miswired(board):
        board.set_fault("display", True)
        board.set_button("minus", True)

    status, said, _ = check(miswired, "--seconds", "0.3")
    assert status == 1
    assert "check VCC to 3V3, GND, SDA to GPIO 21" in said
    assert "MINUS: always down" in said and "GO: never pressed; it should join GPIO 32 to GND" in said


def test_check_notices_swapped_wires(check, tmp_path):
    swapped = tmp_path / "swapped.toml"
    devkit = (bundle.FIRMWARE.parent / "boards/esp32-devkit.toml").read_text()
    swapped.write_text(devkit.replace("sda = 21", "sda = 22").replace("scl = 22", "scl = 21"))
    assert (
        "SDA and SCL are swapped" in check(lambda board: None, "--seconds", "0", "--board", str(swapped))[1]
    )
