"""Keeps the OLED equal to a frame by sending only what changed. It may fail and return; it never raises."""

from micropython import const
from time import ticks_diff, ticks_us

from tabletimer.hardware.oled import Oled

_WIDTH = const(128)
_PAGES = const(8)
_CHUNK = const(16)
_REFRESH_MS = const(25_000)
_SECOND_LOOK_MS = const(2000)  # a loose wire may have let go again during the bring-up
_STUCK_TRANSFER_MS = const(220)  # 50 on MicroPython 1.29, but up to 200 before
_SLOW_FAILURE_US = const(25_000)  # a panel that is only missing fails at once


class Panel:
    def __init__(self, oled: Oled, frame: bytearray) -> None:
        self._oled = oled
        self._frame = memoryview(frame)
        self._sent = memoryview(bytearray(len(frame)))
        self._page = _PAGES  # the next to compare
        self._unknown_pages = 0  # the last this many hold who knows what
        self._wanted: dict[str, int] = {"contrast": 0xFF, "upright": True, "inverted": False, "on": True}
        self._applied: dict[str, int] = {}
        self._status_readable = False
        self._refresh_in_ms = _REFRESH_MS
        self._began_us = ticks_us()  # the work on the bus that is under way
        self.working = False
        self.bus_stuck = False  # then each new try stalls the chip
        self.pending = False

    def set(self, name: str, value: int) -> None:
        """See Oled.set."""
        if self._wanted[name] != value:
            self._wanted[name] = value
            self.pending = self.working

    def frame_changed(self) -> None:
        self._page = 0
        self.pending = self.working

    def slowest_check_ms(self) -> int:
        return _STUCK_TRANSFER_MS * (1 if self._oled.address else 2)

    def bring_up(self, at_boot: bool = False) -> None:
        self._began_us = ticks_us()
        try:
            self._oled.bring_up(at_boot)
        except OSError:
            self._lose()
            return
        self.working, self.bus_stuck = True, False
        self._refresh()

    def check(self, elapsed_ms: int) -> None:
        """Bring up a panel that is missing or forgot everything; now and then, mend what noise did."""
        if self.working:
            self._began_us = ticks_us()
            try:
                lost_power = not self._oled.says_on() and self._status_readable and self._applied.get("on")
            except OSError:
                self._lose()
                return
            if not lost_power:
                self._refresh_in_ms -= elapsed_ms
                if self._refresh_in_ms <= 0 and self._wanted["on"]:
                    self._refresh()
                return
        self.bring_up()
        self._refresh_in_ms = _SECOND_LOOK_MS

    def send(self) -> None:
        """Send changed settings and at most one span, which takes up to 3.1 ms."""
        self._began_us = ticks_us()
        try:
            if self._applied != self._wanted:
                if not self._applied:
                    self._oled.set_up()
                self._apply("inverted")
                self._apply("contrast")
                if self._apply("upright"):
                    self._unknown_pages = _PAGES  # mirroring affects only what is written afterwards
                    self._page = 0
            self.pending = self._send_span()
            # Switched on last of all, so that a new panel's random memory never shows.
            if not self.pending and self._apply("on") and self._applied["on"] and self._oled.says_on():
                self._status_readable = True
        except OSError:
            self._lose()

    def _lose(self) -> None:
        self.working = self.pending = False
        self.bus_stuck = ticks_diff(ticks_us(), self._began_us) >= _SLOW_FAILURE_US

    def _refresh(self) -> None:
        """Send every setting and every pixel again."""
        self._applied = {}
        self._refresh_in_ms = _REFRESH_MS
        self.pending = True

    def _apply(self, name: str) -> bool:
        value = self._wanted[name]
        if self._applied.get(name) == value:
            return False
        self._oled.set(name, value)
        self._applied[name] = value
        return True

    def _send_span(self) -> bool:
        while self._page < _PAGES:
            page = self._page
            self._page += 1
            start, end = self._changed_span(page)
            if start < end:
                span = self._frame[start:end]
                self._oled.write(page, start - page * _WIDTH, span)
                self._sent[start:end] = span
                return True
        return False

    def _changed_span(self, page: int) -> tuple[int, int]:
        """From the first byte of this page that differs to just past the last."""
        start, end = page * _WIDTH, (page + 1) * _WIDTH
        if page == _PAGES - self._unknown_pages:
            self._unknown_pages -= 1
            return start, end
        new, old = self._frame, self._sent
        if new[start:end] == old[start:end]:
            return 0, 0
        # Chunks first: comparing views is far faster than a loop over bytes.
        while new[start : start + _CHUNK] == old[start : start + _CHUNK]:
            start += _CHUNK
        while new[end - _CHUNK : end] == old[end - _CHUNK : end]:
            end -= _CHUNK
        while new[start] == old[start]:
            start += 1
        while new[end - 1] == old[end - 1]:
            end -= 1
        return start, end
