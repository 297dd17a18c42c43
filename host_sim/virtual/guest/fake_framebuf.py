"""`framebuf` at chip speed, where drawing takes time."""

import framebuf

import link

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MONO_VLSB = framebuf.MONO_VLSB


def _charge(pixels: int) -> None:
    link.work(link.costs_us["shape"] + max(0, pixels) * link.costs_us["thousand pixels"] // 1000)


class FrameBuffer(framebuf.FrameBuffer):
    def fill(self, c: int) -> None:
        link.charge("picture")
        super().fill(c)

    def pixel(self, *arguments: "Any") -> "Any":
        _charge(1)
        return super().pixel(*arguments)

    def hline(self, x: int, y: int, w: int, c: int) -> None:
        _charge(w)
        super().hline(x, y, w, c)

    def vline(self, x: int, y: int, h: int, c: int) -> None:
        _charge(h)
        super().vline(x, y, h, c)

    def line(self, x1: int, y1: int, x2: int, y2: int, c: int) -> None:
        _charge(abs(x2 - x1) + abs(y2 - y1))
        super().line(x1, y1, x2, y2, c)

    def rect(self, x: int, y: int, w: int, h: int, c: int, f: int = False) -> None:
        _charge(w * h if f else 2 * (w + h))
        super().rect(x, y, w, h, c, f)

    def blit(self, fbuf: "Any", x: int, y: int, key: int = -1, palette: "Any" = None) -> None:
        _charge(fbuf[1] * fbuf[2])
        super().blit(fbuf, x, y, key, palette)
