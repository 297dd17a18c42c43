"""Measures the firmware's CPU time and allocations on real MicroPython, leaving out what the fakes use.

The benchmark sends it to a running board, so that its names are not in every board's heap.
"""

import gc
from micropython import mem_total  # type: ignore[attr-defined]  # it counts what is freed at once, too
from utime import ticks_diff, ticks_us  # `time` is the fake by now

import fake_machine
import fake_time
import link

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def fastest_ns(work: "Callable[[], object]", repeats: int) -> int:
    """The best of a few batches, since the computer has other things to do."""
    batches = []
    for _ in range(15):
        gc.collect()
        start = ticks_us()
        for _ in range(repeats):
            work()
        batches.append(ticks_diff(ticks_us(), start))
    return min(batches) * 1000 // repeats


class Stopwatch:
    def __init__(self) -> None:
        self._call = link.call
        self._outside_us = 0  # spent in calls to the chip
        self._kind = ""
        # Count, us and bytes, by kind of step: idle, draw, chores, collect, compare or its first call.
        self._totals: dict[str, list[int]] = {}

    def watch_steps(self, app: "Any") -> None:
        gc.threshold(-1)  # or the link's garbage would bring collections into the timed work
        step = app.step

        def named(kind: str, work: "Callable[[], None]") -> "Callable[[], None]":
            def naming() -> None:
                self._kind = kind
                work()

            return naming

        def timed() -> int:
            self._kind = "idle"
            self._outside_us = 0
            bytes_before = mem_total()
            start = ticks_us()
            pause_ms: int = step()
            spent_us = ticks_diff(ticks_us(), start) - self._outside_us
            if self._kind == "idle" and not pause_ms:
                self._kind = "compare"
            self._add(spent_us, mem_total() - bytes_before)
            return pause_ms

        link.call = self._timed_call
        app._collect = named("collect", app._collect)
        app.draw, app._chores, app.step = named("draw", app.draw), named("chores", app._chores), timed

    def take_totals(self) -> dict[str, list[int]]:
        totals, self._totals = self._totals, {}
        return totals

    def draw_ns(self, app: "Any") -> int:
        return fastest_ns(app.draw, 2)

    def collect_ns(self) -> int:
        return fastest_ns(gc.collect, 5)

    def idle_fakes_ns(self) -> int:
        """An idle step reads the clock and four pins, which the fakes answer without a call to the chip."""
        pin = object.__new__(fake_machine.Pin)
        pin._id = 0

        def reads() -> object:
            return (
                fake_time.ticks_diff(fake_time.ticks_ms(), 0),
                pin.value(),
                pin.value(),
                pin.value(),
                pin.value(),
            )

        return fastest_ns(reads, 200) - fastest_ns(lambda: (pin, pin, pin, pin, pin), 200)

    def _timed_call(self, name: str, *arguments: object) -> "Any":
        start = ticks_us()
        if self._kind == "idle":
            self._kind = name
        try:
            return self._call(name, *arguments)
        finally:
            self._outside_us += ticks_diff(ticks_us(), start)

    def _add(self, spent_us: int, allocated: int) -> None:
        totals = self._totals.get(self._kind) or self._totals.setdefault(self._kind, [0, 0, 0])
        totals[0] += 1
        totals[1] += spent_us
        totals[2] += allocated
