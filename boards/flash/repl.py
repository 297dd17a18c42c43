"""Gets a used board to a quiet raw REPL, whatever its boot.py does. mpremote takes over from there.

mpremote itself gives up on a slow boot.py, and takes anything that a thread prints for a broken reply.
"""

import time
from typing import Any

BOOT_S = 15.0  # a boot.py that takes longer is taken never to end
_BANNER = b"raw REPL; CTRL-B to exit\r\n"
_LISTEN_S = 0.3
_PAUSE_S = 0.01
# Threads keep running, but print no more. Our own replies use sys.stdout.
HUSH = "import builtins;builtins.print=lambda *a,**k:None"
# A watchdog can't be stopped, and it survives a soft reset. The reset that ends our visit does stop it.
DELAY_WATCHDOG = "try:import machine;machine.WDT(timeout=3600000)\nexcept Exception:pass"


class Repl:
    def __init__(self, serial: Any) -> None:
        self._serial = serial
        self.heard = b""  # since the last wait began

    def interrupt(self, seconds: float) -> bool:
        """Stops what is running. Returns whether the raw REPL answered."""
        self._serial.write(b"\r\x03\x03")
        time.sleep(_PAUSE_S)
        self._serial.write(b"\r\x01")
        return self._wait_for(_BANNER, seconds)

    def soft_reset(self) -> None:
        """boot.py runs again; `wait_for_boot` tells when it has ended."""
        self._discard(_PAUSE_S * 5)
        self._serial.write(b"\x04")
        self.heard = b""

    def wait_for_boot(self, seconds: float) -> bool:
        return self._wait_for(_BANNER, seconds, self.heard)

    def delay_watchdog(self) -> None:
        """In case the board's program started one, which would restart the board in the middle of a copy."""
        self.run(DELAY_WATCHDOG)

    def hush(self) -> bool:
        """Returns whether the board is quiet afterwards."""
        self.run(HUSH)
        self._discard(_PAUSE_S * 5)
        return not self._discard(_LISTEN_S)

    def run(self, code: str) -> bool:
        """A line or two. Returns whether it ran to its end."""
        self._serial.write(f"{code}\nimport sys;sys.stdout.write('<'+'done>')\x04".encode())
        return self._wait_for(b"<done>", 2)

    def _wait_for(self, wanted: bytes, seconds: float, heard: bytes = b"") -> bool:
        self.heard, deadline = heard, time.monotonic() + seconds
        while wanted not in self.heard:
            if time.monotonic() > deadline:
                return False
            self.heard = self.heard[-4096:] + self._take()
        return True

    def _discard(self, seconds: float) -> bytes:
        heard, deadline = b"", time.monotonic() + seconds
        while time.monotonic() < deadline:
            heard = self._take() or heard
        return heard

    def _take(self) -> bytes:
        waiting = self._serial.in_waiting
        if not waiting:
            time.sleep(_PAUSE_S)
        return bytes(self._serial.read(waiting)) if waiting else b""
