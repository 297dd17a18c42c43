"""Reaches MicroPython on a board through mpremote, and explains why when it can't."""

import base64
import binascii
import contextlib
import errno
import hashlib
import io
import json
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
from boards.flash.ports import attempts, why_closed
from boards.profiles.chips import CHIPS, Chip
from boards.profiles.profile import Profile

ATTEMPTS = 3  # a board that is just booting misses the first Ctrl-C
ATTEMPT_S = 2.5
STUCK_S = 10  # for one read or write
BOOT_PY = "boot.py"
HELPERS = ("survey", "files", "installed")  # in on_board/, and sent at the start of each visit
_ON_BOARD = Path(__file__).with_name("on_board")
_CHUNK_BYTES = 3072
_REPLY = re.compile(r"<reply>(.*)</reply>", re.DOTALL)
_THREAD = f"a thread on the board keeps printing, which garbles the copy; {BOOT_PY} probably starts it"


class NoAnswer(UserError):
    """No MicroPython answered. That does not prove that there is none."""


class WrongInterpreter(UserError):
    """One answered, but it is too old, or no MicroPython."""


class NoFileSystem(UserError):
    """MicroPython answered, but it could not mount the board's files."""


def helper_source(name: str) -> str:
    return (_ON_BOARD / f"{name}.py").read_text("utf-8")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def chip_named(name: str) -> Chip | None:
    """From a family such as "ESP32-C3". In MicroPython's name for it, a package may follow: "ESP32-C3FH4"."""
    family = re.match(r"esp32([cshp]\d+)?", name.lower().replace("-", ""))
    return CHIPS.get(family[0]) if family else None


def check_interpreter(name: str, version: list[int]) -> None:
    advice = "`tabletimer flash` offers to install MicroPython"
    if name != "micropython":
        raise WrongInterpreter(f"the board runs {name}, not MicroPython; {advice}")
    if tuple(version[:2]) < OLDEST_MICROPYTHON:
        found, oldest = (".".join(map(str, numbers)) for numbers in (version, OLDEST_MICROPYTHON))
        raise WrongInterpreter(f"MicroPython {found} is too old, as {oldest} or later is needed; {advice}")


class Connection:
    def __init__(self, transport: Any, port: str = "the port") -> None:
        self.boot_fault = ""  # why boot.py would keep main.py from starting
        self.chip: Chip | None = None  # None if it is none that we support
        self._transport = transport
        self._port = port
        self._was_reset = False

    def load(self, helper: str) -> None:
        """Define the functions of one of the modules in on_board/."""
        with self.explained():
            self._transport.exec(helper_source(helper))

    def call(self, function: str, *arguments: object) -> Any:
        with self.explained():
            printed = self._transport.exec(f"reply({function},{json.dumps(arguments, ensure_ascii=False)!r})")
            reply = _REPLY.search(printed.decode(errors="replace"))
            return json.loads(reply[1] if reply else "a reply that is cut short")

    def read_tree(self, folder: str) -> dict[str, bytes]:
        """Each file under it, by its path, and checked."""
        files: dict[str, bytes] = {}
        for path, size, expected in self.call("listing", folder):
            if size is None:
                files |= self.read_tree(path)
                continue
            pieces = [self.call("contents", path, at, _CHUNK_BYTES) for at in range(0, size, _CHUNK_BYTES)]
            with self.explained():
                files[path] = b"".join(map(base64.b64decode, pieces))
            if digest(files[path]) != expected:
                raise _arrived_damaged(path)
        return files

    def write(self, path: str, data: bytes, keep_old_as: str | None = None) -> None:
        """It takes the old file's place in one step, and only once it is known to be whole."""
        self.call("begin_copy")
        for at in range(0, len(data), _CHUNK_BYTES):
            self.call("add_to_copy", base64.b64encode(data[at : at + _CHUNK_BYTES]).decode())
            if sys.stdout.isatty():
                percent = 100 * min(at + _CHUNK_BYTES, len(data)) // len(data)
                print(f" {percent:3}%\b\b\b\b\b", end="", flush=True)
        if not self.call("finish_copy", path, digest(data), keep_old_as):
            raise _arrived_damaged(path)

    def check_interpreter(self) -> None:
        name, _, version = self.call("identity")
        check_interpreter(name, version)

    def check_file_system(self) -> None:
        if not self.call("has_file_system"):
            raise NoFileSystem("the board's file system is damaged, and MicroPython can't open it")

    def prepare_for(self, profile: Profile, force: bool) -> None:
        missing = [] if force else self.call("missing_pins", list(profile.pins.values()))
        if lacking := [f"GPIO {pin} ({key})" for key, pin in profile.pins.items() if pin in missing]:
            raise UserError(
                f"the board's MicroPython image has no {' and no '.join(lacking)}; "
                "an image for PSRAM keeps some pins. "
                f"Choose other pins, or install the plain image from {profile.chip.image_page} with --image"
            )
        if profile.buzzer_active_low:
            self.call("drive_high", profile.pins["buzzer.pin"])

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
            if "ENOSPC" in cause or cause.endswith(f" {errno.ENOSPC}"):
                raise UserError(
                    "the board's flash is full; remove some files with mpremote, and try again"
                ) from None
            raise UserError(f"the board refused: {cause}") from None
        except Exception as error:
            if isinstance(error, json.JSONDecodeError | binascii.Error) or re.search(
                "unexpected read|could not exec", str(error)
            ):
                raise UserError(
                    "the board's answer was garbled. Either it restarted, so try another cable or USB port; "
                    f"or a thread printed, so rename the board's {BOOT_PY}. Then run this again"
                ) from None
            raise UserError(
                f"lost the board on {self._port} ({error}); check the cable "
                "and the port's driver, and run this again"
            ) from None


def _arrived_damaged(path: str) -> UserError:
    return UserError(f"{path} arrived damaged; try another cable, and run this again")


def _decline(question: str) -> None:
    raise UserError(f"{_THREAD}; `tabletimer flash` offers to set it aside")


@contextlib.contextmanager
def connect(port: str, confirm: Callable[[str], None] = _decline) -> Iterator[Connection]:
    """With the helpers loaded.

    Whatever happens, the board is restarted afterwards, so that it is never left behind a frozen picture.
    """
    transport = _open(port)
    board = Connection(transport, port)
    try:
        with board.explained():
            _reach_raw_repl(repl.Repl(transport.serial), board, port, confirm)
            with contextlib.redirect_stdout(io.StringIO()):  # mpremote prints what it got instead of a prompt
                transport.enter_raw_repl(soft_reset=False, timeout_overall=ATTEMPT_S)
        for helper in HELPERS:
            board.load(helper)
        # Such as "Generic ESP32S3 module with ESP32-S3".
        board.chip = chip_named(board.call("identity")[1].rpartition(" with ")[2])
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
    raise NoAnswer(f"no answer on {port}; if the box is asleep, press GO and try again")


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
