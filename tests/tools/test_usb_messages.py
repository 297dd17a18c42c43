"""Each way of not reaching a board gets a plain message with its remedy."""

import errno
import os
import pty
import socket
import termios
import threading
from types import SimpleNamespace

import pytest
import serial
from serial import rfc2217

from boards.errors import UserError
from boards.flash import interpreter, ports, usb
from boards.profiles.chips import CHIPS
from host_sim.cli import main


@pytest.fixture
def complaint(capsys, monkeypatch):
    monkeypatch.setattr(usb, "ATTEMPT_S", 0.2)
    monkeypatch.setattr(ports, "WAIT_S", 0.2)
    monkeypatch.setattr(interpreter, "look_at_chip", lambda port: None)

    def run(*options):
        assert main(["flash", *options]) == 2
        return capsys.readouterr().err

    return run


def on_usb(mocker, *devices):
    found = [SimpleNamespace(device=device, vid=0x10C4) for device in devices]
    mocker.patch(
        "serial.tools.list_ports.comports", return_value=[SimpleNamespace(device="ttyS0", vid=None), *found]
    )


def test_no_port(complaint, mocker):
    on_usb(mocker)
    assert "data cable" in complaint()


def test_several_ports(complaint, mocker):
    on_usb(mocker, "/no/ttyUSB1", "/no/ttyUSB0")
    assert "/no/ttyUSB0, /no/ttyUSB1; choose one with --port" in complaint()


def test_the_only_usb_port_is_taken(complaint, mocker):
    on_usb(mocker, "/no/ttyUSB0")
    assert "there is no port /no/ttyUSB0" in complaint()


def test_a_port_that_comes_back_is_found(mocker):
    port = SimpleNamespace(device="/no/ttyACM0", vid=0x303A)
    mocker.patch("serial.tools.list_ports.comports", side_effect=[[], [], [port]])
    assert ports.find_port(None) == "/no/ttyACM0"


def test_a_port_that_comes_back_is_opened(complaint, monkeypatch, tmp_path):
    _, terminal = pty.openpty()
    port = tmp_path / "ttyACM0"
    monkeypatch.setattr(ports, "time", SimpleNamespace(monotonic=float, sleep=lambda _: come_back()))

    def come_back():
        port.symlink_to(os.ttyname(terminal))

    assert "no answer on" in complaint("--port", str(port))


def test_no_permission(complaint, mocker):
    mocker.patch(
        "serial.Serial.open", side_effect=serial.SerialException(errno.EACCES, "could not open port")
    )
    assert "usermod -aG dialout" in complaint("--port", "/no/ttyUSB0")


def test_a_busy_port(complaint):
    _, terminal = pty.openpty()
    with serial.Serial(os.ttyname(terminal), exclusive=True) as monitor:
        assert "is busy; close the program" in complaint("--port", monitor.port)


def test_a_busy_port_on_windows(complaint, mocker):
    said = "could not open port 'COM3': PermissionError(13, 'Access is denied.', None, 5)"
    mocker.patch("serial.Serial.open", side_effect=serial.SerialException(said))
    mocker.patch("boards.flash.ports.os", SimpleNamespace(name="nt"))
    assert "is busy; close the program" in complaint("--port", "COM3")


@pytest.mark.parametrize(
    ("chatter", "remedy"), [(b"", "press GO"), (b"Hello from Arduino\r\n", "not as MicroPython")]
)
def test_a_board_that_is_asleep_or_runs_something_else(complaint, chatter, remedy):
    with socket.create_server(("127.0.0.1", 0)) as server:

        def answer():
            with server.accept()[0] as client:
                while client.recv(64):
                    threading.Event().wait(0.02)
                    client.sendall(chatter)

        threading.Thread(target=answer, daemon=True).start()
        said = complaint("--port", f"socket://127.0.0.1:{server.getsockname()[1]}")
    assert remedy in said and "micropython.org/download/ESP32_GENERIC" in said and "rase" not in said


@pytest.mark.parametrize(
    ("name", "version", "said"),
    [
        ("micropython", [1, 22, 2], "1.22.2 is too old, as 1.27 or later"),
        ("circuitpython", [9, 0, 0], "runs circuitpython"),
    ],
)
def test_the_wrong_interpreter(name, version, said):
    with pytest.raises(UserError, match=said):
        usb.check_interpreter(name, version)


@pytest.mark.parametrize(
    ("name", "family"),
    [
        ("ESP32", "esp32"),
        ("ESP32-PICO-D4", "esp32"),
        ("ESP32-C3FH4", "esp32c3"),
        ("ESP32S3", "esp32s3"),
        ("ESP32-S3", "esp32s3"),
        ("ESP32C6", None),
        ("RP2040", None),
    ],
)
def test_a_chip_is_known_in_any_package_and_taken_for_no_other(name, family):
    assert usb.chip_named(name) == CHIPS.get(family)


@pytest.mark.parametrize("group", ["uucp", "dialout"])
def test_the_advice_names_the_ports_own_group(complaint, mocker, tmp_path, group):
    (tmp_path / "tty").touch()
    mocker.patch(
        "serial.Serial.open", side_effect=serial.SerialException(errno.EACCES, "could not open port")
    )
    mocker.patch("grp.getgrgid", return_value=SimpleNamespace(gr_name=group))
    assert f"usermod -aG {group} " in complaint("--port", str(tmp_path / "tty"))


@pytest.mark.parametrize(
    "error", [termios.error(5, "Input/output error"), OSError(71, "Protocol error"), TypeError("odd")]
)
def test_a_driver_that_fails_on_opening(complaint, mocker, error):
    mocker.patch("serial.Serial.open", side_effect=error)
    assert f"can't open /no/ttyUSB0: {error}; check --port, or its driver" in complaint(
        "--port", "/no/ttyUSB0"
    )


def test_a_port_that_takes_no_data(complaint, monkeypatch):
    monkeypatch.setattr(usb, "STUCK_S", 0.1)
    _, terminal = pty.openpty()
    termios.tcflow(terminal, termios.TCOOFF)
    assert "is stuck, and takes no data" in complaint("--port", os.ttyname(terminal))


@pytest.mark.slow
def test_wokwis_kind_of_port_opens_although_it_has_no_write_timeout(complaint):
    with socket.create_server(("127.0.0.1", 0)) as server:

        def answer():
            with server.accept()[0] as client:
                writer = SimpleNamespace(write=client.sendall)
                manager = rfc2217.PortManager(serial.serial_for_url("loop://"), writer)
                while data := client.recv(64):
                    list(manager.filter(data))

        threading.Thread(target=answer, daemon=True).start()
        assert "no answer on" in complaint("--port", f"rfc2217://127.0.0.1:{server.getsockname()[1]}")
