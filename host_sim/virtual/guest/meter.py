"""Measures the firmware's heap on real MicroPython, leaving out what the fakes use."""

import gc

import link

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The fakes' names have filled MicroPython's first four tables of names. On a chip, the firmware's fill them.
_NAME_TABLES_BYTES = 2224


class Meter:
    def __init__(self) -> None:
        self._call = link.call
        self.peak_heap_bytes = 0
        gc.collect()
        self._heap_before = gc.mem_alloc() - _NAME_TABLES_BYTES

    def heap_bytes(self) -> int:
        """Live, and added since before main.py."""
        gc.collect()
        return gc.mem_alloc() - self._heap_before

    def watch_heap(self) -> None:
        """Sample it at each call to the chip, except those that carry the fakes' copy of some data."""

        def sampling(name: str, *arguments: object) -> "Any":
            if name not in ("sleep", "file_read") and len(str(arguments)) < 64:
                self.peak_heap_bytes = max(self.peak_heap_bytes, self.heap_bytes())
            return self._call(name, *arguments)

        link.call = sampling
