"""A board for the real mpremote: MicroPython's unix port on a littlefs image, behind a local socket."""

import os
import pty
import select
import socket
import subprocess
import threading
import tty

from host_sim.virtual.flash import Flash

RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n>"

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

class Time:
    def sleep_ms(self, ms):
        pass

sys.modules["machine"], sys.modules["time"] = Machine(), Time()
{extra}
sys.modules["os"] = Os()
vfs.umount("/")
vfs.mount(vfs.VfsLfs2(Image()), "/")
"""


class Loopback:
    def __init__(
        self, micropython, folder, flash=None, machine="Generic ESP32 module with ESP32", extra="", fds=()
    ):
        self._image = folder / "flash.img"
        self._image.write_bytes((flash or Flash()).image())
        boot = folder / "boot.py"
        boot.write_text(BOOT.format(image=str(self._image), machine=machine, extra=extra))
        self._command = [micropython, "-X", "heapsize=200k", "-i", boot]
        self._fds = fds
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

    def flash_now(self):
        return Flash.from_image(self._image.read_bytes())

    def resets(self):
        with self._connected:
            return self._image.with_suffix(".img.resets").stat().st_size

    def close(self):
        self._open = False
        self._thread.join()
        self._server.close()

    def _serve(self):
        while self._open:
            if select.select([self._server], [], [], 0.05)[0]:
                with self._connected, self._server.accept()[0] as client:
                    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    self._start(raw=False)
                    self._relay(client)
                    self._stop()

    def _start(self, raw):
        self._pty, theirs = pty.openpty()
        tty.setraw(theirs)
        self._process = subprocess.Popen(
            self._command, stdin=theirs, stdout=theirs, stderr=theirs, pass_fds=self._fds
        )
        os.close(theirs)
        self._read_until(b">>> ")
        if raw:
            os.write(self._pty, b"\x01")
            self._read_until(RAW_BANNER)

    def _stop(self):
        self._process.kill()
        self._process.wait()
        os.close(self._pty)

    def _read_until(self, ending):
        heard = b""
        while not heard.replace(b"\r\r", b"\r").endswith(ending):
            heard += os.read(self._pty, 4096)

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
                    os.write(self._pty, data)
            except ConnectionError:
                return

    def _finish_last_command(self):
        while select.select([self._pty], [], [], 0.5)[0]:
            self._from_board()

    def _from_board(self):
        try:
            return os.read(self._pty, 4096).replace(b"\r\r\n", b"\r\n")
        except OSError:  # the unix port ends where a board would soft-reset
            self._stop()
            self._start(raw=True)
            return b"MPY: soft reboot\r\n" + RAW_BANNER
