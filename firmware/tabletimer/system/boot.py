"""Starts the display, reads the saves and makes the parts that the loop drives. It then leaves the memory."""

from tabletimer.catalogue import LANGUAGE
from tabletimer.hardware import power, storage
from tabletimer.hardware.buttons import Buttons
from tabletimer.overlay import borrow
from tabletimer.rules import events
from tabletimer.saving.restoring import restored
from tabletimer.saving.saver import Saver
from tabletimer.screens.home import Home
from tabletimer.screens.keypad import GO
from tabletimer.screens.shell import Shell
from tabletimer.system.idle import Idle
from tabletimer.system.loading import reopen
from tabletimer.system.shelf import Shelf
from tabletimer.system.sounds import Sounds
from tabletimer.ui.strings import LANGUAGES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tabletimer.app import App


def new_shelf(saver: Saver) -> Shelf:
    home, is_new = restored(saver, Home.name, Home), not saver.read("settings")
    options = restored(saver, "settings", borrow("screens.options").KeptOptions).options()
    if is_new and LANGUAGES[0] != LANGUAGE:
        saver.write_afresh("settings")  # so that flashing it again without --language does not change that
    saver.unload("settings")
    return Shelf(saver, home, options)


def boot(app: "App", profile: "dict[str, Any]") -> None:
    reopening, crashes = power.was_restarted_to_reopen(), power.count_crashes()
    app.watchdog = power.start_watchdog()
    # The driver has started this panel before, and loading it again would cost time and heap.
    app.panel.bring_up(at_boot=not (reopening or power.woken_from_sleep()))
    if crashes:
        from tabletimer.system import recovery

        recovery.stop_if_no_boot_ends(crashes)
    storage.find_unsettled()
    app.saver = Saver()
    app.shelf = shelf = new_shelf(app.saver)
    app.canvas.strings.use(shelf.options["language"], "", True)  # before a game splits the free memory
    dropped = crashes and recovery.drop_crashing_play(crashes, shelf)
    app.sounds = Sounds(app.buzzer, shelf.options)
    app.shell = Shell(shelf, reopen(shelf, reopening), app.sounds, app.canvas.strings)
    if dropped:
        app.shell.show_notice("notice.crashed")
    app.buttons = Buttons(profile["buttons"], app)
    go = next(button for button in app.buttons.each if button.name == GO)
    app.idle = Idle(go, profile["sleep"], profile["hold_go_asleep"])
    if "battery" in profile:
        from tabletimer.system.battery import Battery

        app.battery = Battery(profile["battery"], app.shell, app.idle)
    if not app.panel.working:
        app.sounds.play(events.NO_DISPLAY)
