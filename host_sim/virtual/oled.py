"""Models of the OLED controllers. They decode the I2C bytes, so the real driver is what gets tested."""

import random
from collections.abc import Callable
from typing import ClassVar

from PIL import Image

WIDTH = 128
HEIGHT = 64
_PAGES = HEIGHT // 8
_HORIZONTAL, _PAGE_MODE = 0, 2
_DIM_BELOW = 0x10


class Ssd1306:
    columns = WIDTH
    identity = 3  # in the low half of its status byte
    # Commands that take further bytes, and how many.
    arguments: ClassVar[dict[int, int]] = {
        **dict.fromkeys((0x20, 0x81, 0x8D, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1),
        0x21: 2,
        0x22: 2,
    }

    def __init__(self, now_us: Callable[[], int]) -> None:
        self._now_us = now_us
        self.address = 0x3C
        self.status_readable = True
        self.bytes_received = 0
        self.changed_us = 0  # when the picture last changed
        self._inverted = False
        self._inverted_until_us: int | None = None
        self.reset()

    def reset(self) -> None:
        """As after power-on: off, with noise in its memory."""
        self._invert(False)
        self._memory = bytearray(random.Random(0).randbytes(self.columns * _PAGES))
        self._command: list[int] = []
        self._on = False
        self._high_voltage = False
        self.contrast = 0x7F
        self._mode = _PAGE_MODE
        self._page = self._column = self._start_line = self._offset = 0
        self._rows = HEIGHT
        self._all_lit = False
        self._window = {0x21: (0, WIDTH - 1), 0x22: (0, _PAGES - 1)}
        self._columns_mirrored = self._rows_mirrored = False

    def state(self) -> str:
        if not (self._on and self._high_voltage):
            return "off"
        return "dim" if self.contrast < _DIM_BELOW else "on"

    def inverted(self) -> bool:
        return self._inverted

    def inverted_within(self, span_us: int) -> bool:
        until_us = self._inverted_until_us
        return self._inverted or (until_us is not None and self._now_us() - until_us < span_us)

    def image(self) -> Image.Image:
        """What a player sees. Modules are built so that mirroring both ways is upright."""
        if self.state() == "off":
            return Image.new("1", (WIDTH, HEIGHT))
        if self._all_lit:
            return Image.new("1", (WIDTH, HEIGHT), 1)
        by_column = b"".join(self._memory[column :: self.columns] for column in range(self.columns))
        image = Image.frombytes(
            "1", (HEIGHT, self.columns), by_column, "raw", "1;IR" if self._inverted else "1;R"
        )
        image = image.transpose(Image.Transpose.TRANSPOSE).transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        margin = (self.columns - WIDTH) // 2
        shown = Image.new("1", (WIDTH, HEIGHT))
        for wrapped in (0, HEIGHT):
            shown.paste(image, (-margin, wrapped - (self._start_line + self._offset) % HEIGHT))
        shown.paste(0, (0, self._rows, WIDTH, HEIGHT))
        return shown if self._rows_mirrored else shown.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def read_status(self) -> int:
        if not self.status_readable:
            return 0xFF
        return self.identity | (0 if self._on else 0x40)

    def receive(self, data: bytes) -> None:
        """One transfer. A control byte says whether data or commands follow, and whether only one."""
        at = 0
        while at < len(data):
            control = data[at]
            end = at + 2 if control & 0x80 else len(data)
            for byte in data[at + 1 : end]:
                if control & 0x40:
                    self._store(byte)
                else:
                    self._gather(byte)
            at = end

    def _store(self, byte: int) -> None:
        if self._column < self.columns:
            column = self.columns - 1 - self._column if self._columns_mirrored else self._column
            at = self._page % _PAGES * self.columns + column
            if self._memory[at] != byte:
                self._memory[at] = byte
                self.changed_us = self._now_us()
        self._column += 1
        if self._mode == _HORIZONTAL and self._column > self._window[0x21][1]:
            self._column = self._window[0x21][0]
            first, last = self._window[0x22]
            self._page = first if self._page >= last else self._page + 1

    def _gather(self, byte: int) -> None:
        self._command.append(byte)
        if len(self._command) > self.arguments.get(self._command[0], 0):
            command, self._command = self._command, []
            self._obey(*command)

    def _obey(self, code: int, *values: int) -> None:
        if code < 0x20 or 0xB0 <= code <= 0xB7:
            if self._mode == _PAGE_MODE:
                self._move(code)
        elif code == 0x20 and values:
            self._mode = values[0] & 3
        elif code in self._window and values:
            self._window[code] = (values[0], values[1])
            self._column, self._page = self._window[0x21][0], self._window[0x22][0]
        elif 0x40 <= code <= 0x7F:
            self._start_line = code & 0x3F
        elif code == 0x81:
            self.contrast = values[0]
        elif code in (0xA0, 0xA1):
            self._columns_mirrored = code == 0xA1
        elif code == 0xD3:
            self._offset = values[0]
        elif code == 0xA8:
            self._rows = values[0] % HEIGHT + 1
        elif code in (0xA4, 0xA5):
            self._all_lit = code == 0xA5
        elif code in (0xA6, 0xA7):
            self._invert(code == 0xA7)
        elif code in (0xAE, 0xAF):
            if self._on != (code == 0xAF):
                self.changed_us = self._now_us()
            self._on = code == 0xAF
        elif code in (0xC0, 0xC8):
            self._rows_mirrored = code == 0xC8
        elif values:
            self._supply(code, values[0])

    def _supply(self, code: int, value: int) -> None:
        if code == 0x8D:
            self._high_voltage = value == 0x14

    def _move(self, code: int) -> None:
        if code < 0x10:
            self._column = self._column & 0xF0 | code
        elif code < 0x20:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        else:
            self._page = code & 7

    def _invert(self, inverted: bool) -> None:
        if self._inverted and not inverted:
            self._inverted_until_us = self._now_us()
        self._inverted = inverted


class Sh1106(Ssd1306):
    """132 columns of which the middle 128 show, page mode only, and a converter in place of the pump."""

    columns = 132
    identity = 8
    arguments: ClassVar[dict[int, int]] = dict.fromkeys((0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)

    def _supply(self, code: int, value: int) -> None:
        if code == 0xAD:
            self._high_voltage = value == 0x8B


class Ssd1309(Ssd1306):
    """No charge pump: the module makes its own high voltage."""

    arguments: ClassVar[dict[int, int]] = {
        code: count for code, count in Ssd1306.arguments.items() if code not in (0x8D, 0xAD)
    }

    def reset(self) -> None:
        super().reset()
        self._high_voltage = True


MODELS = {"ssd1306": Ssd1306, "sh1106": Sh1106, "ssd1309": Ssd1309}
