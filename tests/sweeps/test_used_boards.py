"""Boards that have had another life, over the loopback with the real mpremote."""

# ruff: noqa: F811 (the tests name the fixtures that are imported)

import contextlib
import termios

import pytest
from serial.urlhandler import protocol_socket

from boards.flash import repl
from boards.profiles.profile import FOLDER
from host_sim.cli import main
from tests.helpers import flash_with
from tests.tools.conftest import files, plug_in  # noqa: F401
from tests.tools.loopback import Loopback

STOCK = b"# This file is executed on every boot\n#import webrepl\n"
WAITS = b"import time\nprint('connecting')\ntime.sleep(4)\n"
WAITS_FOR_EVER = b"import time\nwhile True:\n    time.sleep(0.1)\n"
THREAD = b"""
import _thread, sys, time
def talk():
    while True:
        time.sleep(%g)
        %s("temperature 21.5")
_thread.start_new_thread(talk, ())
"""


@pytest.fixture
def flash(plug_in, capsys, mocker):
    def run(boot_py, answer="", *options, **board):
        asked = mocker.patch("builtins.input", return_value=answer)
        usb = plug_in(flash_with({"boot.py": boot_py}), **board)
        status = main(["flash", "--port", usb.port, *options])
        said = "".join(capsys.readouterr()) + "".join(call.args[0] for call in asked.call_args_list)
        assert "rase" not in said
        return status, said, usb.flash().files()

    return run


@pytest.mark.sample(1)
def test_the_stock_boot_py_is_not_worth_a_word(flash, files):
    status, said, left = flash(STOCK)
    assert (status, left) == (0, files | {"boot.py": STOCK}) and "boot.py" not in said


@pytest.mark.parametrize(
    "boot_py", [WAITS, THREAD % (0.02, b"print"), THREAD % (0.7, b"print")], ids=["waits", "prints", "seldom"]
)
def test_a_boot_py_that_waits_or_prints_is_kept_with_a_warning(flash, files, boot_py):
    status, said, left = flash(boot_py)
    assert (status, left) == (0, files | {"boot.py": boot_py}), said
    assert "warning: the board's boot.py runs before" in said


@pytest.mark.sample(1)
@pytest.mark.parametrize("answer", ["y", "n"])
@pytest.mark.parametrize(
    ("boot_py", "cause"),
    [
        (WAITS_FOR_EVER, "boot.py is still running"),
        (b"import no_such_module\n", "boot.py stops with an error"),
        (THREAD % (0.02, b"sys.stdout.write"), "keeps printing"),
    ],
    ids=["never ends", "raises", "writes"],
)
def test_it_offers_to_set_aside_a_boot_py_that_is_in_the_way(
    flash, files, monkeypatch, boot_py, cause, answer
):
    monkeypatch.setattr(repl, "BOOT_S", 4)
    status, said, left = flash(boot_py, answer)
    assert cause in said
    assert (status, left) == (
        (0, files | {"boot.py.bak": boot_py}) if answer == "y" else (2, {"boot.py": boot_py})
    )


def test_an_image_that_lacks_one_of_the_pins_is_refused(flash):
    extra = (
        "def pin(self, number):\n    if 33 <= number <= 37: raise ValueError('invalid pin')\n"
        "Machine.Pin = pin"
    )
    machine = "Generic ESP32S3 module with Octal-SPIRAM with ESP32S3"
    status, said, left = flash(STOCK, "", "--board", "heltec-wifi-kit-32-v3", machine=machine, extra=extra)
    assert (status, left) == (2, {"boot.py": STOCK}) and "has no GPIO 36 (display.power)" in said


def test_an_active_low_buzzer_is_quietened_for_the_copy(flash, tmp_path):
    profile = tmp_path / "low.toml"
    profile.write_text(
        (FOLDER / "esp32-devkit.toml").read_text().replace("active_low = false", "active_low = true")
    )
    extra = """
class Pin:
    OUT = 3
    def __init__(self, number, mode=None, value=None):
        if mode:
            with open("driven", "w") as file:
                file.write("%d=%d" % (number, value))
Machine.Pin = Pin
"""
    assert flash(STOCK, "", "--board", str(profile), extra=extra)[2]["driven"] == b"27=1"


@pytest.mark.parametrize("error", [termios.error(5, "Input/output error"), ValueError("odd")])
def test_a_driver_that_fails_in_the_middle_of_a_copy_is_named(flash, monkeypatch, error):
    write, sent = protocol_socket.Serial.write, []

    def failing(self, data):
        sent.append(len(data))
        if sum(sent) > 20_000:
            raise error
        return write(self, data)

    monkeypatch.setattr(protocol_socket.Serial, "write", failing)
    status, said, left = flash(STOCK)
    assert (
        status == 2 and f"({error}); check the cable and the port's driver" in said and "main.py" not in left
    )


WATCHDOG = """
class WDT:
    timeouts = open(%r, "a")
    def __init__(self, id=0, timeout=5000):
        self.timeouts.write("%%d " %% timeout)
        self.timeouts.flush()
Machine.WDT = WDT
"""


class WithWatchdog(Loopback):
    """One of 2 s is running, and nobody feeds it. Time is counted in bytes, at 115200 baud."""

    def __init__(self, micropython, folder, flash):
        self._left_ms = 2000
        self._timeouts = (folder / "timeouts").open("a+")
        super().__init__(micropython, folder, flash, extra=WATCHDOG % self._timeouts.name)

    def _to_board(self, data):
        for timeout_ms in self._timeouts.read().split():
            self._left_ms = int(timeout_ms)
        self._left_ms -= len(data) / 11.52
        if self._left_ms > 0:
            super()._to_board(data)
        else:
            self._stop()
            self._start(self._commands[0], b">>> ")
            self._left_ms = 2000

    def _from_board(self):
        data = super()._from_board()
        if b"soft reboot" in data:
            self.left_at_soft_reset_ms = self._left_ms
        return data


@pytest.mark.sample(1)
@pytest.mark.parametrize("boot_py", [STOCK, b"import machine\nmachine.WDT(timeout=2000)\n"])
def test_another_programs_watchdog_does_not_end_the_copy(micropython, tmp_path, files, boot_py):
    usb = WithWatchdog(micropython, tmp_path, flash_with({"boot.py": boot_py}))
    with contextlib.closing(usb):
        assert main(["flash", "--port", usb.port]) == 0
        assert usb.flash().files() == files | {"boot.py": boot_py}
    assert usb.left_at_soft_reset_ms > repl.BOOT_S * 1000
