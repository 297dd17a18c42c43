"""A board for the real mpremote: MicroPython's unix port on a littlefs image, behind a local socket."""

import contextlib
import gzip
import os
import pty
import select
import signal
import socket
import subprocess
import threading
import time
import tty
import zipfile
from pathlib import Path

from boards.flash.usb import Connection
from host_sim.virtual.flash import Flash
from host_sim.virtual.on_micropython import OnMicroPython

ATTIC = Path(__file__).with_name("attic.toml")  # a profile that shares no setting with the DevKit's
# Release 1.1 flashed this file system over the loopback, and played on it until the stock mount could
# no longer read scores.sav. It is never written again.
PLAYED_ON_1_1 = gzip.decompress(Path(__file__).with_name("played-on-1.1.img.gz").read_bytes())
BOOT = """
import os, sys, vfs

class Image:
    file = open({image!r}, "r+b")
    def readblocks(self, block, data, offset=0):
        self.file.seek(block * 4096 + offset)
        self.file.readinto(data)
    def writeblocks(self, block, data, offset=0):
        self.file.seek(block * 4096 + offset)
        self.file.write(data)
    def ioctl(self, request, block):
        if request == 6:
            self.writeblocks(block, b"\\xff" * 4096)
        return {{4: 512, 5: 4096}}.get(request, 0)

class Os:
    machine = {machine!r}
    def uname(self):
        return self
    def __getattr__(self, name, real=os):
        return getattr(real, name)

class Machine:
    resets = open({image!r} + ".resets", "ab")
    def reset(self):
        self.resets.write(b".")
    def freq(self, hz):
        pass
    class Pin:
        OUT = 3
        def __init__(self, number, mode=None, value=None):
            pass

class Flashbdev:
    bdev = Image()

sys.modules["machine"] = Machine()
sys.modules["flashbdev"] = Flashbdev
{extra}
sys.modules["os"] = Os()
vfs.umount("/")
try:
    vfs.mount(vfs.VfsLfs2(Image()), "/")
except OSError:
    pass  # a board too goes on to the REPL, once Ctrl-C has ended its complaint
{boot_py}
"""
RUN_BOOT_PY = """
print("\\x02booting", end="")
try:
    if "boot.py" in os.listdir():
        exec(open("boot.py").read(), {})
except BaseException as error:
    sys.print_exception(error)
"""


def box_of_1_0():
    """The files on a box of release 1.0, on which team 1 has moved to space 7 in Docteur Pilule."""
    return _files_in("box-1.0.zip")


def box_of_1_2():
    """As release 1.2 built it for attic.toml, in French, with Docteur Pilule and an owner's game, `life`."""
    return _files_in("box-1.2.zip")


def _files_in(name):
    with zipfile.ZipFile(Path(__file__).with_name(name)) as box:
        return {path: box.read(path) for path in box.namelist()}


def damage_in_transit(monkeypatch, function):
    """Changes the first letter of each piece that goes to `add_to_copy`, or comes from `contents`."""
    call = Connection.call

    def changed(piece):
        return "AB"[piece[0] == "A"] + piece[1:]

    def noisy_call(self, called, *arguments):
        if called == function == "add_to_copy":
            return call(self, called, changed(*arguments))
        result = call(self, called, *arguments)
        return changed(result) if called == function else result

    monkeypatch.setattr(Connection, "call", noisy_call)


class FromTheFlash(OnMicroPython):
    """Runs what was copied to the flash, and not the checkout's firmware."""

    def program(self, profile):
        return {}


class Loopback:
    """It starts at the REPL. As on a board, a soft reset runs boot.py again, and Ctrl-C stops that."""

    def __init__(
        self, micropython, folder, flash=None, machine="Generic ESP32 module with ESP32", extra="", fds=()
    ):
        self.image = folder / "flash.img"
        self.image.write_bytes((flash or Flash()).image())
        self._commands = []
        for name, boot_py in (("start.py", ""), ("restart.py", RUN_BOOT_PY)):
            (folder / name).write_text(
                BOOT.format(image=str(self.image), machine=machine, extra=extra, boot_py=boot_py)
            )
            self._commands.append([micropython, "-X", "heapsize=200k", "-i", folder / name])
        self._fds = fds
        self._booting = None  # what boot.py has printed, while it runs
        self.answers = lambda: True
        self.hangs_up = False  # whenever it does not answer
        self.unplug_after_bytes = None
        self._server = socket.create_server(("127.0.0.1", 0))
        self.port = f"socket://127.0.0.1:{self._server.getsockname()[1]}"
        self._open = True
        self._connected = threading.Lock()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def flash(self):
        with self._connected:
            return self.flash_now()

    def wait_until_free(self):
        with self._connected:
            pass

    def flash_now(self):
        return Flash.from_image(self.image.read_bytes())

    def resets(self):
        with self._connected:
            return self.image.with_suffix(".img.resets").stat().st_size

    def close(self):
        self._open = False
        self._thread.join()
        self._server.close()

    def _serve(self):
        while self._open:
            if select.select([self._server], [], [], 0.05)[0]:
                with self._connected, self._server.accept()[0] as client:
                    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    with contextlib.suppress(ConnectionError):
                        while not self.answers() and client.recv(4096) and not self.hangs_up:
                            pass
                    if self.answers():
                        self._start(self._commands[0], b">>> ")
                        self._relay(client)
                        self._stop()

    def _start(self, command, ready):
        self._pty, theirs = pty.openpty()
        tty.setraw(theirs)
        self._process = subprocess.Popen(
            command, stdin=theirs, stdout=theirs, stderr=theirs, pass_fds=self._fds
        )
        os.close(theirs)
        self._booting = None
        heard = b""
        while not heard.endswith(ready):
            heard += os.read(self._pty, 1)

    def _stop(self):
        self._process.kill()
        self._process.wait()
        os.close(self._pty)

    def _relay(self, client):
        while self._open:
            ready = select.select([client, self._pty], [], [], 0.05)[0]
            try:
                if self._pty in ready:
                    client.sendall(self._from_board())
                if client in ready:
                    data = client.recv(4096)
                    if self.unplug_after_bytes is not None:
                        self.unplug_after_bytes -= len(data)
                    if (self.unplug_after_bytes or 0) < 0:
                        return
                    if not data:
                        self._finish_last_command()
                        return
                    self._to_board(data)
            except ConnectionError:
                return

    def _to_board(self, data):
        if self._booting is None:
            os.write(self._pty, data)
        elif b"\x03" in data:
            self._process.send_signal(signal.SIGINT)

    def _finish_last_command(self):
        deadline = time.monotonic() + 3
        while select.select([self._pty], [], [], 0.5)[0] and time.monotonic() < deadline:
            if self._from_board().endswith((b"\x04\x04>", b">>> ")):
                return

    def _from_board(self):
        try:
            data = os.read(self._pty, 4096).replace(b"\r\r\n", b"\r\n")
        except OSError:  # the unix port ends where a board would soft-reset
            self._stop()
            self._start(self._commands[1], b"\x02booting")
            self._booting = b""
            return b"MPY: soft reboot\r\n"
        if self._booting is not None:
            self._booting += data
            if b">>> " in self._booting:  # a board goes back to the raw REPL by itself
                self._booting = None
                os.write(self._pty, b"\x01")
        return data
