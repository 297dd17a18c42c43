"""Reaches MicroPython on a board through mpremote, and explains why when it can't."""

import ast
import contextlib
import errno
import io
import itertools
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from mpremote.transport import TransportExecError
from mpremote.transport_serial import SerialTransport
from serial import SerialTimeoutException

from boards.build.bundle import OLDEST_MICROPYTHON
from boards.errors import UserError
from boards.flash import repl
from boards.flash.ports import attempts, find_port, why_closed
from boards.profiles.chips import CHIPS
from boards.profiles.profile import Profile

__all__ = [
    "Connection",
    "NoAnswer",
    "NoFileSystem",
    "WrongInterpreter",
    "check_identity",
    "connect",
    "find_port",
]

ATTEMPTS = 3  # a board that is just booting misses the first Ctrl-C
ATTEMPT_S = 2.5
STUCK_S = 10  # for one read or write
BOOT_PY = "boot.py"
_ON_BOARD = Path(__file__).with_name("on_board")
_CHUNK_BYTES = 1024
_REPLY = re.compile(r"<reply>(.*)</reply>", re.DOTALL)
_THREAD = f"a thread on the board keeps printing, which garbles the copy; {BOOT_PY} probably starts it"


class NoAnswer(UserError):
    """No MicroPython answered. That does not prove that there is none."""


class WrongInterpreter(UserError):
    """One answered, but it is too old, or no MicroPython."""


class NoFileSystem(UserError):
    """MicroPython answered, but it could not mount the board's files."""


def image_advice(profile: Profile) -> str:
    return f"`tabletimer flash` offers to install MicroPython from {profile.chip.image_page}"


class Connection:
    def __init__(self, transport: Any, port: str = "the port") -> None:
        self.boot_fault = ""  # why boot.py would keep main.py from starting
        self._transport = transport
        self._port = port
        self._was_reset = False

    def load(self, helper: str) -> None:
        """Define the functions of one of the modules in on_board/."""
        with self.explained():
            self._transport.exec((_ON_BOARD / f"{helper}.py").read_text("utf-8"))

    def call(self, function: str, *arguments: object) -> Any:
        with self.explained():
            printed = self._transport.exec(
                f"sys.stdout.write('<reply>%r</reply>' % ({function}(*{arguments!r}),))"
            )
            reply = _REPLY.search(printed.decode(errors="replace"))
            return ast.literal_eval(reply[1] if reply else "a reply that is cut short")

    def read(self, path: str) -> bytes:
        data = b""
        while chunk := self.call("contents", path, len(data), _CHUNK_BYTES):
            data += chunk
        return data

    def write(self, path: str, data: bytes) -> None:
        def show(written: int, size: int) -> None:
            if sys.stdout.isatty():
                print(f" {100 * written // size:3}%\b\b\b\b\b", end="", flush=True)

        with self.explained():
            self._transport.fs_writefile(path, data, _CHUNK_BYTES, show)

    def check_file_system(self) -> None:
        if not self.call("has_file_system"):
            raise NoFileSystem("the board's file system is damaged, and MicroPython can't open it")

    def free_backup_name(self, path: str) -> str:
        names = (f"{path}.bak{number or ''}" for number in itertools.count())
        return next(name for name in names if self.call("beginning", name) is None)

    def reset(self) -> None:
        if not self._was_reset:
            self._was_reset = True
            with self.explained():
                self._transport.exec_raw_no_follow(
                    "import machine, time; time.sleep_ms(100); machine.reset()"
                )

    @contextlib.contextmanager
    def explained(self) -> Iterator[None]:
        """Turns whatever the board, mpremote or the port's driver raises into a message."""
        try:
            yield
        except UserError:
            raise
        except SerialTimeoutException:
            raise UserError(
                f"{self._port} is stuck, and takes no data; unplug the board, plug it in, and run this again"
            ) from None
        except TransportExecError as error:
            cause = error.error_output.strip().rpartition("\n")[2]
            raise UserError(f"the board refused: {cause}") from None
        except Exception as error:
            if getattr(error, "errno", None) == errno.ENOSPC:
                raise UserError(
                    "the board's flash is full; remove some files with mpremote, and try again"
                ) from None
            if isinstance(error, SyntaxError) or re.search("unexpected read|could not exec", str(error)):
                raise UserError(
                    "the board's answer was garbled. Either it restarted, so try another cable or USB port; "
                    f"or a thread printed, so rename the board's {BOOT_PY}. Then run this again"
                ) from None
            raise UserError(
                f"lost the board on {self._port} ({error}); check the cable "
                "and the port's driver, and run this again"
            ) from None


def _decline(question: str) -> None:
    raise UserError(f"{_THREAD}; `tabletimer flash` offers to set it aside")


@contextlib.contextmanager
def connect(
    port: str, profile: Profile, force: bool = False, confirm: Callable[[str], None] = _decline
) -> Iterator[Connection]:
    """With on_board/survey.py loaded, and unless forced, the chip, pins and MicroPython's version checked.

    Whatever happens, the board is restarted afterwards, so that it is never left behind a frozen picture.
    """
    transport = _open(port)
    board = Connection(transport, port)
    try:
        with board.explained():
            _reach_raw_repl(repl.Repl(transport.serial), board, port, confirm)
            with contextlib.redirect_stdout(io.StringIO()):  # mpremote prints what it got instead of a prompt
                transport.enter_raw_repl(soft_reset=False, timeout_overall=ATTEMPT_S)
        board.load("survey")
        if not force:
            check_identity(profile, *board.call("identity"))
            _check_pins(board, profile)
        if profile.buzzer_active_low:
            board.call("drive_high", profile.pins["buzzer.pin"])
        yield board
    finally:
        with contextlib.suppress(Exception):
            if transport.in_raw_repl:
                board.reset()
                transport.exit_raw_repl()
            else:
                transport.serial.write(b"\r\x02\x04")  # leave the raw REPL, if it got there; start main.py
        with contextlib.suppress(Exception):
            transport.close()


def _open(port: str) -> Any:
    for _ in attempts():
        with contextlib.suppress(Exception):  # drivers raise all sorts, such as termios.error
            transport = SerialTransport(port, timeout=STUCK_S)
            if not port.lower().startswith("rfc2217:"):  # which refuses this, and has a timeout of its own
                transport.serial.write_timeout = STUCK_S
            return transport
    raise UserError(why_closed(port))


def check_identity(profile: Profile, name: str, machine: str, version: tuple[int, ...]) -> None:
    if name != "micropython":
        raise WrongInterpreter(f"the board runs {name}, not MicroPython; {image_advice(profile)}")
    # Such as "Generic ESP32S3 module with ESP32-S3"; a package's name may follow, as in "ESP32-C3FH4".
    check_chip(profile, machine.rpartition(" with ")[2], machine)
    if version[:2] < OLDEST_MICROPYTHON:
        found, oldest = (".".join(map(str, numbers)) for numbers in (version, OLDEST_MICROPYTHON))
        raise WrongInterpreter(
            f"MicroPython {found} is too old, as {oldest} or later is needed; {image_advice(profile)}"
        )


def check_chip(profile: Profile, chip_name: str, description: str) -> None:
    family = re.match(r"esp32([cshp]\d+)?", chip_name.lower().replace("-", ""))
    chip = family[0] if family else ""
    if chip != profile.chip.name:
        found = f"an {CHIPS[chip].title}" if chip in CHIPS else repr(description)
        raise UserError(
            f"the board is {found}, but {profile.name} is for an {profile.chip.title}; "
            "choose another with --board (`tabletimer boards` lists them)"
        )


def _check_pins(board: Connection, profile: Profile) -> None:
    missing = board.call("missing_pins", list(profile.pins.values()))
    lacking = [f"GPIO {pin} ({key})" for key, pin in profile.pins.items() if pin in missing]
    if lacking:
        raise UserError(
            f"the board's MicroPython image has no {' and no '.join(lacking)}; "
            "an image for PSRAM keeps some pins. "
            f"Choose other pins, or install the plain image from {profile.chip.image_page} with --image"
        )


def _get_an_answer(line: repl.Repl, port: str) -> None:
    try:
        if any(line.interrupt(ATTEMPT_S) for _ in range(ATTEMPTS)):
            return
    except SerialTimeoutException:
        raise NoAnswer(
            f"{port} is stuck, and takes no data; unplug the board, and plug it in again"
        ) from None
    except OSError:
        raise NoAnswer(f"{port} went away before the board answered; check the cable") from None
    if line.heard.strip():
        raise NoAnswer(f"the board on {port} talks, but not as MicroPython does")
    raise NoAnswer(f"no answer on {port}; if the board is asleep, press GO and try again")


def _reach_raw_repl(line: repl.Repl, board: Connection, port: str, confirm: Callable[[str], None]) -> None:
    _get_an_answer(line, port)
    line.delay_watchdog()
    board.boot_fault = _try_boot_py(line)
    if not line.hush():
        confirm(f"{_THREAD[0].upper()}{_THREAD[1:]}. Set it aside as {BOOT_PY}.bak?")
        backup = f"next(n for n in ('{BOOT_PY}.bak%s'%(i or '') for i in range(99)) if n not in os.listdir())"
        line.run(f"import os;os.rename('{BOOT_PY}',{backup})")
        board.boot_fault = _try_boot_py(line)
        if not line.hush():
            raise UserError(
                f"something on the board keeps printing, and it is not {BOOT_PY}; the copy can't be made"
            )


def _try_boot_py(line: repl.Repl) -> str:
    """Soft-resets the board, as any copy must. Returns what is wrong with its boot.py, if anything."""
    line.soft_reset()
    fault = _wait_for_boot_py(line)
    line.delay_watchdog()  # again, as boot.py may have set it
    return fault


def _wait_for_boot_py(line: repl.Repl) -> str:
    if not line.wait_for_boot(ATTEMPT_S):
        print(f"Waiting for the board's {BOOT_PY} to end...", flush=True)
        if not line.wait_for_boot(repl.BOOT_S - ATTEMPT_S):
            if not any(line.interrupt(ATTEMPT_S) for _ in range(ATTEMPTS)):
                raise UserError(
                    f"the board's {BOOT_PY} never ends, and ignores Ctrl-C. Reset "
                    "the board and run this again at once, "
                    "or remove that file with another tool"
                )
            return f"is still running after {repl.BOOT_S:g} s"
    return "stops with an error" if b"Traceback" in line.heard else ""
