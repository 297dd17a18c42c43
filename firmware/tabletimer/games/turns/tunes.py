"""The turn clock's own sound."""

from tabletimer.ui.tunes import CUE

from .rules import PASS

TUNES: dict[str, tuple[int, ...]] = {PASS: (CUE, 3136, 30, 2349, 30, 3520, 40)}
