"""The gauge, the warning and switching off. It is loaded only if the profile has a battery."""

from micropython import const

from tabletimer.hardware.cell import Cell
from tabletimer.screens.keypad import BACK
from tabletimer.screens.shell import Shell
from tabletimer.system.idle import Idle
from tabletimer.ui import widgets
from tabletimer.ui.canvas import HINTS_TOP, RIGHT, WIDTH, Canvas
from tabletimer.ui.fonts import SMALL, TEXT

# From empty to full, in tens of percent. These are Meshtastic's figures for one cell.
_CURVE_MV = (3100, 3300, 3420, 3530, 3630, 3720, 3800, 3890, 3990, 4050, 4190)
_NO_CELL_UNDER_MV = const(2500)
_FLAT_MV = const(3300)
_FLAT_FOR_MS = const(60_000)
_WARN_AT_PERCENT = const(10)
_NOISE_MV = const(8)  # what is left of it after smoothing
_JUMP_MV = const(150)  # no noise is this big: the cell or the charger was changed
_OFF_HOLD_MS = const(3000)
_OFF_STAGES = const(9)  # of the bar that fills meanwhile
_NOTICE_MS = const(1500)
_FLAT, _OFF = "notice.flat", "notice.off"


def _percent_at(mv: int) -> int:
    for tens in range(1, len(_CURVE_MV)):
        low, high = _CURVE_MV[tens - 1], _CURVE_MV[tens]
        if mv < high:
            return max(0, 10 * tens - 10 + 10 * (mv - low) // (high - low))
    return 100


class Battery:
    def __init__(self, profile: dict[str, int], shell: Shell, idle: Idle) -> None:
        self._cell = Cell(profile)
        self._shell = shell
        self._idle = idle
        self._mv = self._shown_mv = self._cell.read_mv()
        self._flat_ms = 0
        self._off_armed = False
        self._off_stage = 0

    def percent(self) -> int | None:
        """None without a cell."""
        return None if self._shown_mv < _NO_CELL_UNDER_MV else _percent_at(self._shown_mv)

    def check(self, elapsed_ms: int) -> None:
        """About once a second."""
        shell, before = self._shell, self.percent()
        mv = self._cell.read_mv()
        self._mv = mv if abs(mv - self._mv) > _JUMP_MV else (3 * self._mv + mv + 2) // 4
        if abs(self._mv - self._shown_mv) > _NOISE_MV:
            self._shown_mv = self._mv
            shell.changed = shell.changed or self.percent() != before
        # Once it is flat, noise alone does not make it good again.
        flat = _NO_CELL_UNDER_MV <= self._mv <= _FLAT_MV + _NOISE_MV * (3 if self._flat_ms else 1)
        self._flat_ms = self._flat_ms + elapsed_ms if flat and not shell.ticking else 0
        if self._flat_ms >= _FLAT_FOR_MS:
            self._switch_off(_FLAT)

    def on_press(self, button: str) -> None:
        """Before the press acts."""
        if self._idle.dark and self._shell.notice in (_FLAT, _OFF):
            self._shell.show_notice("")
        self._off_armed = button == BACK and self._shell.shows_home()

    def on_hold(self, held_ms: int) -> None:
        if not self._off_armed or self.percent() is None:
            return
        if held_ms >= _OFF_HOLD_MS:
            self._off_armed = False
            self._switch_off(_OFF)
        self._show_stage(held_ms * (_OFF_STAGES + 1) // _OFF_HOLD_MS if self._off_armed else 0)

    def on_release(self) -> None:
        self._show_stage(0)

    def draw(self, canvas: Canvas, corner_taken: bool) -> None:
        percent = self.percent()
        if percent is None:
            return
        if self._shell.shows_home():
            canvas.rect(0, 0, 90, 14, 0, True)  # in place of the title
            canvas.rect(0, 2, 24, 10, 1)
            canvas.rect(24, 5, 2, 4, 1, True)
            canvas.rect(2, 4, (percent + 4) // 5, 6, 1, True)
            canvas.write(TEXT, f"{percent}%", 30, 1)
            if self._off_stage:
                widgets.draw_hint(canvas, canvas.say("hold.off"))
                widgets.hold_bar(canvas, self._off_stage, _OFF_STAGES)
        elif self._shell.activity.screen() == "settings.self_test" and not self._shell.notice:
            canvas.write(SMALL, f"{percent}%", 88, 6, RIGHT)
        if percent <= _WARN_AT_PERCENT:
            right = WIDTH - 9 if corner_taken else WIDTH
            canvas.rect(right - 8, HINTS_TOP, 8, 8, 0, True)
            canvas.write(SMALL, "🪫", right, HINTS_TOP, RIGHT)

    def _show_stage(self, stage: int) -> None:
        if stage != self._off_stage:
            self._off_stage = stage
            self._shell.changed = True

    def _switch_off(self, notice: str) -> None:
        self._flat_ms = 0
        self._shell.show_notice(notice)
        # A cell that is run down further is ruined, which is worse than a play that could not be saved.
        self._idle.sleep_after(_NOTICE_MS, even_unsaved=notice == _FLAT)
