"""Leaves the firmware only the heap that a chip has, which is in several areas. No object can span two."""

import gc

# Measured on the stock ESP32 image. Together they are 192,512 bytes.
_AREAS_BYTES = (56_000, 56_000, 52_000, 14_000, 10_512, 4_000)
_WALL_BYTES = 4096  # larger than any gap among the fakes, so it lands right after its area

_taken: object = None


def wall_off() -> None:
    global _taken
    gc.collect()
    areas = []
    for size in _AREAS_BYTES:
        areas.append(bytearray(size))
        _taken = (_taken, bytearray(_WALL_BYTES))
    size = _WALL_BYTES
    while size:  # the rest of the interpreter's heap
        try:
            _taken = (_taken, bytearray(size))
        except MemoryError:
            size //= 2
    areas.clear()
