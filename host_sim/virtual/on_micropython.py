"""Runs the compiled bundle on MicroPython's unix port, in a child process. Its end is guest/wire.py."""

import functools
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from boards.build import bundle
from boards.build.compiler import compile_module
from boards.errors import UserError
from host_sim.virtual import GUEST
from host_sim.virtual.chip import Chip
from host_sim.virtual.endless_loops import ending_endless_loops
from host_sim.virtual.interpreter import STATUS, Interpreter

# It stands for a chip's 192,512 bytes. A play that takes 135.5 KB there takes 199 KB on this 64-bit port,
# and the fakes and the heap's own tables take 27 KB more.
HEAP = "302k"
HOW_TO_GET = (
    "install MicroPython's unix port 1.29, such as with `micromamba install -c conda-forge micropython`"
)
HOW_TO_GET_32_BITS = "run `make micropython32`, which needs Debian or Ubuntu on an x86 computer"
_MARK = b"\x1e"


def find_micropython() -> str | None:
    """The one that `make test` installed in this environment, else one on PATH that is new enough."""
    installed = Path(sys.prefix, "micropython", "bin", "micropython")
    found = installed if installed.exists() else shutil.which("micropython")
    return os.path.abspath(found) if found and _new_enough(os.path.abspath(found)) else None


def find_micropython32() -> str | None:
    """The one that `make micropython32` unpacked in this environment."""
    unpacked = Path(sys.prefix, "micropython32", "micropython")
    return str(unpacked) if unpacked.exists() else None


@functools.cache
def _new_enough(micropython: str) -> bool:
    check = f"import sys; assert tuple(sys.implementation.version)[:2] >= {bundle.OLDEST_MICROPYTHON}"
    return subprocess.run([micropython, "-c", check], capture_output=True).returncode == 0


@functools.cache
def _compiled_guest() -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory()
    for path in GUEST.glob("[a-z]*.py"):
        name = path.stem + ".mpy"
        Path(folder.name, name).write_bytes(compile_module(path, "./" + name))
    return folder


class OnMicroPython(Interpreter):
    heap = HEAP
    start_up = "import boot; boot.main()"

    def __init__(self, firmware: Path, console: Callable[[str], None]) -> None:
        super().__init__(firmware, console)
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, chip: Chip) -> None:
        self._to_guest, self._from_guest = self._start()
        with ending_endless_loops(chip, time.monotonic, self._interrupt, self._console):
            while message := self._receive():
                self._send(chip.exchange(*json.loads(message)))

    def evaluate(self, expression: str) -> Any:
        self._send("" if expression == STATUS else expression)  # the guest has that one built in
        return json.loads(self._receive() or "null")

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.communicate()

    def _interrupt(self) -> None:
        assert self._process
        self._process.send_signal(signal.SIGINT)

    def _executable(self) -> str:
        micropython = find_micropython()
        if not micropython:
            raise UserError(f"no recent `micropython` on PATH; {HOW_TO_GET}")
        return micropython

    def _start(self) -> tuple[IO[bytes], IO[bytes]]:
        self._process = process = subprocess.Popen(
            [self._executable(), "-X", f"heapsize={self.heap}", "-c", self.start_up],
            # No path of this computer reaches the heap, so its figures are the same anywhere.
            cwd=_compiled_guest().name,
            env={**os.environ, "MICROPYPATH": "."},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert process.stdin and process.stdout
        return process.stdin, process.stdout

    def _send(self, message: object) -> None:
        data = json.dumps(message).encode()
        self._to_guest.write(b"%8d%s" % (len(data), data))
        self._to_guest.flush()

    def _receive(self) -> bytes:
        """The next message; empty once the interpreter has ended."""
        while line := self._from_guest.readline():
            if line.startswith(_MARK):
                return line[1:]
            self._console(line.decode(errors="replace"))
        return b""


class WithRoomyHeap(OnMicroPython):
    """With a larger heap than a chip's, so that no restart can hide a leak."""

    heap = "450k"


class Measuring32Bits(OnMicroPython):
    """Objects have their size on a chip. The heap is larger, so that any peak can be measured."""

    heap = "450k"

    def _executable(self) -> str:
        micropython = find_micropython32()
        if not micropython:
            raise UserError(f"there is no 32-bit MicroPython; {HOW_TO_GET_32_BITS}")
        return micropython


class WithChipsHeap(Measuring32Bits):
    """As near to a chip's memory as a computer comes: 32 bits, and the same areas."""

    heap = "260k"  # with room for the fakes, and for the walls between the areas
    start_up = "import boot; boot.main(chips_heap=True)"
