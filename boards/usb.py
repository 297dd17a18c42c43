"""Reaches MicroPython on a board through mpremote, and explains why when it can't."""

import ast
import contextlib
import errno
import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import serial
from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport
from serial.tools import list_ports

from boards.bundle import OLDEST_MICROPYTHON
from boards.chips import CHIPS
from boards.errors import UserError
from boards.profile import Profile

ATTEMPTS = 3  # a board that is just booting misses the first Ctrl-C
ATTEMPT_S = 2.5
_ON_BOARD = Path(__file__).with_name("on_board")
_CHUNK_BYTES = 1024


def find_port(port: str | None) -> str:
    if port:
        return port
    ports = sorted(str(found.device) for found in list_ports.comports() if found.vid is not None)
    if not ports:
        raise UserError(
            "no board found on USB; plug it in with a data cable (many only charge), press GO in case it "
            "is asleep, and install the CP210x or CH340 driver if your system needs one"
        )
    if len(ports) > 1:
        raise UserError(f"several ports could be the board: {', '.join(ports)}; choose one with --port")
    return ports[0]


def image_advice(profile: Profile) -> str:
    return f"get the .bin from {profile.chip.image_page} and run `tabletimer flash --image FILE`"


class Connection:
    def __init__(self, transport: Any) -> None:
        self._transport = transport
        self._was_reset = False

    def load(self, helper: str) -> None:
        """Define the functions of one of the modules in on_board/."""
        self._transport.exec((_ON_BOARD / f"{helper}.py").read_text("utf-8"))

    def call(self, function: str, *arguments: object) -> Any:
        printed = self._transport.exec(f"print(repr({function}(*{arguments!r})))")
        return ast.literal_eval(printed.decode().strip())

    def write(self, path: str, data: bytes) -> None:
        self._transport.fs_writefile(path, data, _CHUNK_BYTES)

    def reset(self) -> None:
        if not self._was_reset:
            self._was_reset = True
            self._transport.exec_raw_no_follow("import machine, time; time.sleep_ms(100); machine.reset()")


@contextlib.contextmanager
def connect(port: str, profile: Profile, force: bool = False) -> Iterator[Connection]:
    """With on_board/survey.py loaded, and unless forced, the chip and MicroPython's version checked."""
    try:
        transport = SerialTransport(port, timeout=10)
    except (TransportError, ValueError):
        raise UserError(_why_closed(port)) from None
    try:
        _enter_raw_repl(transport, port, profile)
        board = Connection(transport)
        try:
            board.load("survey")
            if not force:
                check_identity(profile, *board.call("identity"))
            if profile.buzzer_active_low:
                board.call("drive_high", profile.pins["buzzer.pin"])
            yield board
        finally:
            # Whatever happened, or it would stay stopped behind a frozen picture.
            with contextlib.suppress(TransportError, OSError):
                board.reset()
    except TransportExecError as error:
        raise UserError(f"the board refused: {error.error_output.strip().splitlines()[-1]}") from None
    except (TransportError, OSError) as error:
        if getattr(error, "errno", None) == errno.ENOSPC:
            raise UserError(
                "the board's flash is full; remove some files with mpremote, and try again"
            ) from None
        raise UserError(f"lost the board on {port} ({error}); check the cable, and run this again") from None
    finally:
        with contextlib.suppress(OSError):
            transport.exit_raw_repl()
        with contextlib.suppress(OSError):
            transport.close()


def check_identity(profile: Profile, name: str, machine: str, version: tuple[int, ...]) -> None:
    if name != "micropython":
        raise UserError(f"the board runs {name}, not MicroPython; {image_advice(profile)}")
    # Such as "Generic ESP32S3 module with ESP32-S3"; a package's name may follow, as in "ESP32-C3FH4".
    family = re.match(r"esp32([cshp]\d+)?", machine.rpartition(" with ")[2].lower().replace("-", ""))
    chip = family[0] if family else ""
    if chip != profile.chip.name:
        found = f"an {CHIPS[chip].title}" if chip in CHIPS else repr(machine)
        raise UserError(
            f"the board is {found}, but {profile.name} is for an {profile.chip.title}; "
            "choose another with --board (`tabletimer boards` lists them)"
        )
    if version[:2] < OLDEST_MICROPYTHON:
        found, oldest = (".".join(map(str, numbers)) for numbers in (version, OLDEST_MICROPYTHON))
        raise UserError(
            f"MicroPython {found} is too old, as {oldest} or later is needed; {image_advice(profile)}"
        )


def _enter_raw_repl(transport: Any, port: str, profile: Profile) -> None:
    heard = io.StringIO()  # mpremote prints what it got instead of a prompt
    for _ in range(ATTEMPTS):
        with contextlib.suppress(TransportError), contextlib.redirect_stdout(heard):
            transport.enter_raw_repl(timeout_overall=ATTEMPT_S)
            return
    if heard.getvalue().replace("b''", "").strip():
        raise UserError(f"the board on {port} talks, but not as MicroPython does; {image_advice(profile)}")
    raise UserError(
        f"no answer on {port}; if the board is asleep, press GO and try again. "
        f"If it has no MicroPython yet, {image_advice(profile)}"
    )


def _why_closed(port: str) -> str:
    """mpremote drops the reason, so ask the port again."""
    try:
        serial.serial_for_url(port, exclusive=True).close()
    except (OSError, ValueError) as error:
        code = getattr(error, "errno", None)
        if code in (errno.EBUSY, errno.EAGAIN) or (os.name == "nt" and "PermissionError" in str(error)):
            return f"{port} is busy; close the program that has it open, such as Thonny or a serial monitor"
        if code in (errno.EACCES, errno.EPERM):
            return f"no permission to open {port}; run `sudo usermod -aG dialout $USER`, then log in again"
        if code == errno.ENOENT:
            return f"there is no port {port}; plug the board in, or leave --port out to search for it"
        return f"can't open {port}: {error}; check --port"
    return f"{port} was busy for a moment; try again"
