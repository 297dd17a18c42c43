"""The loop. Only this reads the clock; everything else is told how much time passed."""

import gc
from micropython import const
from time import sleep_ms, ticks_diff, ticks_ms

from tabletimer import recovery
from tabletimer.hardware import power
from tabletimer.hardware.buttons import Buttons
from tabletimer.hardware.buzzer import Buzzer
from tabletimer.hardware.oled import Oled
from tabletimer.hardware.panel import Panel
from tabletimer.idle import Idle
from tabletimer.rules import events
from tabletimer.rules.keypad import GO
from tabletimer.saver import Saver
from tabletimer.screens.shell import Shell
from tabletimer.shelf import Shelf
from tabletimer.ui import widgets
from tabletimer.ui.canvas import Canvas
from tabletimer.ui.tunes import TUNES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tabletimer.hardware.buttons import Button

_IDLE_MS = const(2)
_CHORES_EVERY_MS = const(1000)

# Slow work starts only with this much time to spare before the countdown's next second or flash.
_SPAN_MS = const(4)
_DRAW_MS = const(12)
_CHORES_MS = const(200)  # they may have to bring the panel up
_SAVE_MS = const(600)  # a flash erase can take 400
_AMPLE_MS = const(1000)

_CONTRASTS = {"low": 0x40, "high": 0xFF}
_DIM_CONTRAST = const(0x01)


class App:
    def __init__(self, profile: "dict[str, Any]") -> None:
        # First, because an active-low buzzer draws current until its pin is driven.
        self.buzzer = Buzzer(profile["buzzer"]["pin"], profile["buzzer"]["active_low"])
        self.buttons = Buttons(profile["buttons"])
        self.canvas = Canvas()
        self.panel = Panel(Oled(profile["display"]), self.canvas.frame)
        self._idle = Idle(self.buttons.named(GO), profile["sleep"], profile["hold_go_asleep"])
        self._then = ticks_ms()
        self._running = False

    def run(self) -> None:
        """Until Ctrl-C, which always leaves the buzzer silent and the REPL usable."""
        try:
            self._boot()
            while True:
                pause_ms = self.step()
                if pause_ms:
                    sleep_ms(pause_ms)
        except Exception as error:
            self._running = False
            self.buzzer.silence()
            recovery.after_crash(error, self.panel, self.canvas)
        finally:
            self.buzzer.silence()
            power.park_watchdog()

    def status(self) -> dict[str, object]:
        """What is on screen, by the names that scenarios use; empty when nothing is."""
        return self._shell.status() if self._running and not self._idle.dark else {}

    def step(self) -> int:
        """Time, then buttons and their sound, then one piece of slow work. Returns how long to rest."""
        now = ticks_ms()
        elapsed_ms = ticks_diff(now, self._then)
        self._then = now
        shell, saver = self._shell, self._saver
        if self.buzzer.playing:
            self.buzzer.advance(elapsed_ms)
        if saver.unsaved:
            saver.advance(elapsed_ms)
        if not shell.ticking:
            self._idle.left_ms -= elapsed_ms
        self._chores_in_ms -= elapsed_ms
        if self._chores_in_ms <= 0:
            self._watchdog.feed()  # whether or not they get their turn: busy is not hung
        shell.advance(elapsed_ms)
        self.buttons.poll(elapsed_ms)

        spare_ms = shell.ticking.due_ms if shell.ticking else _AMPLE_MS
        if shell.changed:
            if spare_ms > _DRAW_MS:
                self.draw()
                return 0
        elif self.panel.pending:
            if spare_ms > _SPAN_MS:
                self.panel.send()
                return 0
        elif saver.unsaved and spare_ms > _SAVE_MS and self._save_if_due():
            return 0
        elif self._chores_in_ms <= 0 and spare_ms > _CHORES_MS:
            self._chores()
            return 0
        elif self._idle.left_ms <= 0:
            self._idle.deepen(not saver.unsaved)
            self._set_panel()
        return _IDLE_MS if spare_ms > _IDLE_MS else spare_ms

    def draw(self) -> None:
        self._set_panel()
        self.canvas.strings.use(self._options["language"])
        self._shell.draw(self.canvas)
        if self._saver.failed:
            widgets.unsaved_mark(self.canvas)
        self.panel.frame_changed()
        self._littered = True

    def _boot(self) -> None:
        crashes = recovery.count_crashes()
        self._watchdog = power.start_watchdog()
        self.panel.bring_up()
        self._saver = saver = Saver()
        shelf = Shelf(saver)
        self._options = shelf.options
        dropped = recovery.drop_crashing_play(crashes, shelf)
        self._shell = Shell(shelf, self._sound)
        if dropped or saver.found_damage:
            self._shell.notice = "notice.crashed" if dropped else "notice.damaged"
        self._chores_in_ms = _CHORES_EVERY_MS
        self._chores_until_healthy = recovery.HEALTHY_AFTER_S
        self._littered = False
        gc.collect()
        if not self.panel.working:
            self._sound(events.NO_DISPLAY)
        self.buttons.listen(self._on_edge)
        self._then = ticks_ms()
        self._running = True

    def _on_edge(self, button: "Button", unseen_ms: int) -> None:
        idle, shell = self._idle, self._shell
        if not button.down:
            shell.release(button.name)
            return
        if not idle.dark:
            shell.press(button.name, unseen_ms, bool(button.pin.value()))
        elif idle.wakes(button):
            self.panel.bring_up()  # had it lost power while it was off, nothing would tell
        else:
            return
        shell.changed = shell.changed or idle.dimmed
        idle.stir()

    def _sound(self, event: str) -> None:
        tune = TUNES.get(event)
        options = self._options
        if not tune or (event in (events.WARNING, events.TICK) and options["cues"] == "off"):
            return
        # These two report on the hardware, so they sound even when the games are muted.
        volume = "high" if event in (events.SWEEP, events.NO_DISPLAY) else options["volume"]
        self.buzzer.play(tune, volume, options["pitch"])

    def _set_panel(self) -> None:
        panel, options, ticking = self.panel, self._options, self._shell.ticking
        panel.set("inverted", bool(ticking and ticking.inverted()))
        panel.set("contrast", _DIM_CONTRAST if self._idle.dimmed else _CONTRASTS[options["brightness"]])
        panel.set("upright", options["flip"] == "off")
        panel.set("on", not self._idle.dark)

    def _save_if_due(self) -> bool:
        """A write stalls everything, so never during a note or while a contact chatters."""
        saver, buttons, ticking = self._saver, self.buttons, self._shell.ticking
        last_chance = bool(ticking and ticking.seconds() == 1)  # nothing is saved during the alarm
        if self.buzzer.playing or buttons.settling or not saver.due(last_chance or not buttons.held):
            return False
        failed_before = saver.failed
        saver.save_one()
        self._littered = True
        if saver.failed != failed_before:
            self._shell.changed = True
        return True

    def _chores(self) -> None:
        if self.buzzer.playing and self.panel.working:  # only a lost panel is worth stretching a note
            self._chores_in_ms = _CHORES_EVERY_MS // 10
            return
        self._chores_in_ms = _CHORES_EVERY_MS
        if self._chores_until_healthy:
            self._chores_until_healthy -= 1
            if not self._chores_until_healthy:
                power.note_crashes(0)
        self.panel.check()
        # Collecting now, with time to spare, keeps the allocator from doing it just before a cue.
        if self._littered:
            self._littered = False
            gc.collect()
