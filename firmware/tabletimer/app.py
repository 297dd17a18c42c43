"""The loop: `boot()`, then `step()` for ever. Rules and screens never read the time; this tells them."""

import gc
import sys
from micropython import const
from time import sleep_ms, ticks_diff, ticks_ms

from tabletimer.hardware import power, storage
from tabletimer.hardware.buttons import Buttons
from tabletimer.hardware.buzzer import Buzzer
from tabletimer.hardware.oled import Oled
from tabletimer.hardware.panel import Panel
from tabletimer.overlay import borrow
from tabletimer.saving import schedule
from tabletimer.saving.saver import Saver
from tabletimer.screens.keypad import GO
from tabletimer.screens.shell import Shell
from tabletimer.system.idle import DEAF_MS, Idle
from tabletimer.system.shelf import Shelf
from tabletimer.system.sounds import Sounds
from tabletimer.ui import fonts
from tabletimer.ui.canvas import HINTS_TOP, RIGHT, WIDTH, Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tabletimer.hardware.buttons import Button
    from tabletimer.system.battery import Battery

_REST_MS = const(2)
_DIMMED_REST_MS = const(50)  # sleep_ms spins through its last 10 ms, so a short rest saves no power
_LOOP_LAG_MS = const(1)  # the loop wakes up to this long after a tick, so clocks start as much earlier
_CHORES_EVERY_MS = const(1000)
_HEALTHY_AFTER_S = const(30)  # until then, crashes are "in a row"

# Slow work starts only with this much time to spare before the next cue.
_DRAW_MS = const(25)
_SPAN_MS = const(55)  # if the bus has just stuck, a transfer takes 50
_AMPLE_MS = const(1000)

# A collection stops the chip for about 10 ms. Left alone, the allocator would start one in the middle of a
# picture, and a press would wait for both. So the loop collects first, as a step of its own. This is roughly
# the garbage of each piece of work, because asking `gc` would take a walk through the whole heap.
_PICTURE_KB = const(12)  # drawing it and sending it
_SAVE_KB = const(8)
_SURVEY_KB = const(3)  # a look at one save
_CHORES_KB = const(1)
_WORTH_COLLECTING_KB = const(8)  # at the next quiet moment
_URGENT_KB = const(20)  # with one more picture, the heap could be full

_CONTRASTS = {"low": 0x40, "high": 0xFF}
_DIM_CONTRAST = const(0x01)


class App:
    # system/boot.py makes these.
    watchdog: "Any"
    saver: Saver
    shelf: Shelf
    sounds: Sounds
    shell: Shell
    buttons: Buttons
    idle: Idle
    battery: "Battery | None" = None

    def __init__(self, profile: "dict[str, Any]") -> None:
        self._profile = profile
        self.canvas = Canvas()
        self.panel = Panel(Oled(profile["display"]), self.canvas.frame)
        self.buzzer = Buzzer(profile["buzzer"]["pin"], profile["buzzer"]["active_low"])
        self._running = self._abandoned = self._blind = self._settling_failed = False
        self._since_chores_ms = self._since_feeding_ms = self._rest_ms = self._settle_in_ms = 0
        self._garbage_kb, self._chores_until_healthy = 0, _HEALTHY_AFTER_S

    def run(self) -> None:
        """Until Ctrl-C, which always leaves the buzzer silent and the REPL usable."""
        storage.settles_later = True
        try:
            self.boot()
            while True:
                try:
                    if self.step():
                        sleep_ms(self._rest_ms)
                except Exception as error:
                    self.recover(error)
        except Exception as error:
            self._running = False
            self.buzzer.silence()
            try:
                from tabletimer.system import recovery
            except MemoryError:
                power.restart_once()
                raise
            recovery.after_crash(error, self.panel, self.canvas, self.buzzer)
        finally:
            self.buzzer.park()
            power.park_watchdog()
            power.note_stop()
            storage.settle_all()
            sys.path.extend(("", "/lib"))

    def boot(self) -> None:
        profile, self._profile = self._profile, {}
        borrow("system.boot").boot(self, profile)
        self._then = ticks_ms()
        self._running = True

    def status(self) -> dict[str, object]:
        """What is on screen, by the names that scenarios use; empty when nothing is."""
        status = self.shell.status() if self._running and not self.idle.dark else {}
        if status and self.battery:
            status["battery"] = str(self.battery.percent()).lower()
        return status

    def step(self) -> int:
        """Buttons and time with their sounds, then one piece of slow work. Returns the ms to rest."""
        self._catch_up()
        self._rest_ms = 0 if self._work() else self._rest()
        return self._rest_ms

    def recover(self, error: Exception) -> None:
        """From a step that raised. A `try` inside `step` would take a frame from the heap each time."""
        self._rest_ms = 0
        if not self.shell.recover(error):
            raise error

    def draw(self) -> None:
        canvas = self.canvas
        self._set_panel()
        self.shell.draw(canvas)
        if self.saver.failed:
            canvas.write(fonts.SMALL, "💾", WIDTH, HINTS_TOP, RIGHT)  # hints leave this corner free
        if self.battery:
            self.battery.draw(canvas, self.saver.failed)
        self._abandoned, canvas.abandoned = canvas.abandoned, False
        if self._abandoned:
            self.shell.changed = True
        self.panel.frame_changed()
        self._garbage_kb += _PICTURE_KB

    # What the buttons report

    def on_contact(self) -> None:
        """The picture being drawn is out of date, and the press should not wait for it."""
        self.canvas.abandoned = not self._abandoned  # never twice running, or noise could freeze it

    def on_press(self, button: "Button", age_ms: int, unseen_ms: int) -> None:
        idle, shell = self.idle, self.shell
        self.canvas.abandoned = False
        self._settle_in_ms = schedule.SETTLE_AFTER_MS
        # The press acts at the moment of its first edge, or in the middle of a stall that hid the edge.
        # The rest of the step's time passes after it.
        doubt_ms = (unseen_ms + 1) // 2
        self._owed_ms -= shell.advance(self._owed_ms - age_ms - doubt_ms - _LOOP_LAG_MS)
        if self.panel.bus_stuck:
            self._since_chores_ms = 0  # the next try could hide a tap, so it waits for a pause
        if self.battery:
            self.battery.on_press(button.name)
        if idle.dark:
            if not idle.wakes(button):
                return
            shell.watch(button.name, True)
            self.panel.bring_up()  # had it lost power while it was off, nothing would tell
        elif idle.deaf_ms <= 0:
            was_ticking = shell.ticking
            if button.name == GO and not shell.activity.in_play():
                power.speed_up()  # a menu's GO loads a page, or runs a script over its whole journal
            shell.press(button.name, doubt_ms)
            if shell.ticking and not was_ticking:
                # Nobody gets less than the full time after the start tone.
                shell.pass_off_the_clock(doubt_ms)
                self._owed_ms -= doubt_ms
        shell.changed = shell.changed or idle.dimmed
        idle.note_activity()

    def on_hold(self, held_ms: int) -> None:
        self._owed_ms -= self.shell.advance(self._owed_ms)
        self.shell.hold(held_ms)
        if self.battery:
            self.battery.on_hold(held_ms)

    def on_release(self, button: "Button") -> None:
        self.shell.release(button.name)
        if self.battery:
            self.battery.on_release()

    # A step's parts

    def _catch_up(self) -> None:
        now = ticks_ms()
        self._owed_ms = elapsed_ms = ticks_diff(now, self._then)
        self._then = now
        shell, idle = self.shell, self.idle
        if self.buzzer.playing:
            self.buzzer.advance(now)
        if self.saver.unsaved:
            self.saver.advance(elapsed_ms)
        if self._settle_in_ms > 0:
            self._settle_in_ms -= elapsed_ms
        if not shell.ticking:
            idle.left_ms -= elapsed_ms
        if idle.deaf_ms > 0 and (idle.deaf_ms < DEAF_MS or not (shell.changed or self.panel.pending)):
            idle.deaf_ms -= elapsed_ms
        self._since_chores_ms += elapsed_ms
        self._since_feeding_ms += elapsed_ms
        if self._since_feeding_ms >= _CHORES_EVERY_MS:
            self._since_feeding_ms = 0
            self.watchdog.feed()  # whether or not the chores get their turn: busy is not hung
        self.buttons.poll(now, elapsed_ms - self._rest_ms, self._blind)
        shell.advance(self._owed_ms)

    def _work(self) -> bool:
        """At most one piece, and only if it can't reach the next cue. Returns whether there was one."""
        shell, panel, saver = self.shell, self.panel, self.saver
        self._blind = False
        if saver.unsaved and self._may_save():
            self._save()
        elif self._garbage_kb >= _WORTH_COLLECTING_KB and self._may_collect():
            self._collect()
        elif shell.changed:
            if self._spare_ms() <= _DRAW_MS:
                return False
            self.draw()
            return True
        elif panel.pending:
            if self._spare_ms() <= _SPAN_MS:
                return False
            panel.send()
        elif self.buttons.settling:
            return False
        elif not (shell.ticking or self.buzzer.playing) and shell.activity.kit_use_idle_time():
            self._garbage_kb += _WORTH_COLLECTING_KB
            return True
        elif self.shelf.unsurveyed and not (shell.ticking or self.buzzer.playing):
            self.shelf.survey_one()
            self._garbage_kb += _SURVEY_KB
            if not self.shelf.unsurveyed:
                fonts.read_bitmaps()
                shell.refresh()
        elif shell.shows_home() and not (self.shelf.is_prepared() or self.buzzer.playing):
            if self.shelf.prepare():
                shell.refresh()
            self._garbage_kb += _WORTH_COLLECTING_KB
        elif storage.unsettled and self._may_settle():
            self._settle()
        elif self._since_chores_ms >= _CHORES_EVERY_MS and self._may_do_chores():
            self._chores()
        else:
            if self.idle.left_ms <= 0:
                self.idle.dim_or_sleep(not saver.unsaved)
                self._set_panel()
            return False
        self._blind = True
        return True

    def _rest(self) -> int:
        if self.buttons.settling:
            return 1
        clock = self.shell.ticking
        if clock:
            return min(_REST_MS, clock.due_ms)
        return _DIMMED_REST_MS if self.idle.dimmed and not self.buzzer.playing else _REST_MS

    def _spare_ms(self) -> int:
        clock = self.shell.ticking
        return clock.cue_in_ms() if clock else _AMPLE_MS

    def _set_panel(self) -> None:
        panel, options, clock = self.panel, self.shelf.options, self.shell.ticking
        panel.set("inverted", bool(clock and clock.inverted()))
        panel.set("contrast", _DIM_CONTRAST if self.idle.dimmed else _CONTRASTS[options["brightness"]])
        panel.set("upright", options["flip"] == "off")
        panel.set("on", not self.idle.dark)

    def _may_save(self) -> bool:
        saver, shell = self.saver, self.shell
        if not self.sounds.is_brief():
            disturbs = schedule.TUNE
        elif self.buttons.settling or shell.changed or self.panel.pending or shell.double_tap_left_ms() > 0:
            disturbs = schedule.ANSWERING
        elif saver.lull_in_ms or self.buttons.touched or self.buzzer.playing:
            disturbs = schedule.PRESSING
        else:
            disturbs = schedule.NOTHING
        cue_in_ms = shell.ticking.cue_in_ms() if shell.ticking else None
        return schedule.is_time_to_save(saver.waited_ms, saver.behind_ms, disturbs, cue_in_ms)

    def _save(self) -> None:
        failed_before = self.saver.failed
        self.saver.save_one(self.sounds.give_way)
        self.shell.after_save()
        self._garbage_kb += _SAVE_KB
        if self.saver.failed != failed_before:
            self.shell.changed = True

    def _may_settle(self) -> bool:
        is_busy = self.shell.ticking or self.buzzer.playing or self.buttons.touched
        # A second file in `latest` makes every tidying slower, so it does not wait for a pause.
        is_due = self._settle_in_ms <= 0 or len(storage.unsettled) > 1
        return is_due and not is_busy and not self._settling_failed

    def _settle(self) -> None:
        try:
            storage.settle(storage.unsettled[0])
        except OSError:
            self._settling_failed = True  # until the next chores
        self._garbage_kb += _CHORES_KB

    def _may_collect(self) -> bool:
        if self._spare_ms() <= _DRAW_MS:
            return False
        is_urgent = self._garbage_kb >= _URGENT_KB
        if self.shell.changed:
            return is_urgent
        # A collection would make an edge seem late, and so split a press that chatters. It stretches a note.
        return not (self.panel.pending or self.buttons.settling) and (is_urgent or not self.buzzer.playing)

    def _collect(self) -> None:
        self._garbage_kb = 0
        gc.collect()
        power.slow_down()  # whatever was loaded is on screen by now

    def _may_do_chores(self) -> bool:
        # They can stretch a note. Only a lost panel, with an alarm to flash, is worth that.
        if self.buzzer.playing and (self.panel.working or not self.sounds.alarm_playing()):
            return False
        return self._spare_ms() > self.panel.slowest_check_ms()

    def _chores(self) -> None:
        if self._chores_until_healthy:
            self._chores_until_healthy -= 1
            if not self._chores_until_healthy:
                power.note_crashes(0)
        self.panel.check(self._since_chores_ms)
        if self.battery:
            self.battery.check(self._since_chores_ms)
        self._since_chores_ms = 0
        self._settling_failed = False
        self._garbage_kb += _CHORES_KB
