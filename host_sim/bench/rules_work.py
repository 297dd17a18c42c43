"""Charges the rules' own work, which the model of the chip leaves out: a price for each line that runs."""

import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any

from host_sim.virtual import costs
from host_sim.virtual.chip import Chip
from host_sim.virtual.on_cpython import OnCPython

_CHARGED = ("/tabletimer/rules/", "/tabletimer/games/", "/tabletimer/saving/record.py")


class ChargingRules(OnCPython):
    """A runtime for a board at chip speed."""

    def __init__(self, firmware: Path, console: Callable[[str], None]) -> None:
        super().__init__(firmware, console)
        self.rules_us: Counter[str] = Counter()  # by file

    def run(self, chip: Chip) -> None:
        link = self._load("link")

        def on_line(frame: FrameType, event: str, argument: object) -> Any:
            if event == "line":
                line_us = round(costs.RULES_LINE_US * costs.PYTHON_FACTORS[chip.hz])
                link.now_us += line_us
                self.rules_us[frame.f_code.co_filename.rpartition("tabletimer")[2][1:]] += line_us
            return on_line

        def on_call(frame: FrameType, event: str, argument: object) -> Any:
            code = frame.f_code
            path = code.co_filename.replace("\\", "/")
            # A module's own lines are paid for with its import.
            return on_line if code.co_name != "<module>" and any(part in path for part in _CHARGED) else None

        before = sys.gettrace()
        sys.settrace(on_call)
        try:
            super().run(chip)
        finally:
            sys.settrace(before)
