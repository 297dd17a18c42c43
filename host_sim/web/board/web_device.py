"""Drives the firmware's loop for the page, which calls these functions. A browser can't block in `run()`."""

import json
import random
import sys
import vfs

import web_machine
import web_os
import web_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BUSY_MS = 4  # during a tune or a touch
_REMINDING_MS = 100
_IDLE_MS = 1000
_MOST_STEPS = 200  # in one go
_FLASHING_MS = 600
_LAST_REMINDER_S = 150  # as in screens/timer.py; until then, the screen is kept on

_app: "Any" = None
_texts: list[tuple[str, bool]] = []  # on screen, each with whether it is dark on light
_inverted_ms = -_FLASHING_MS

for _name, _fake in (("time", web_time), ("machine", web_machine), ("esp32", web_machine), ("os", web_os)):
    sys.modules[_name] = _fake


def boot(now_ms: int, language: str, seed: int, page: object) -> None:
    """As main.py does."""
    global _app
    web_time.now_ms = now_ms
    web_os.page = page
    web_machine.power_on()
    random.seed(seed)
    if "loader" in sys.modules:
        vfs.umount("/app")
        for name in [name for name in sys.modules if name == "loader" or name.startswith("tabletimer")]:
            del sys.modules[name]
    sys.path[:] = ["/tabletimer"]
    _app = __import__("loader").load()
    catalogue: Any = sys.modules["tabletimer.catalogue"]
    catalogue.LANGUAGE = language or catalogue.LANGUAGE
    _listen_to(_app.canvas)
    _app.boot()
    # The phone turns its own screen off. A page that went dark would look like a crash.
    _app.idle.dim_or_sleep = lambda all_saved: _app.idle.note_activity()


def select_on_home(name: str) -> None:
    names = sys.modules["tabletimer.catalogue"].NAMES
    if _app.shell.shows_home() and name in names:
        _app.shell.activity.choice().value = names.index(name)


def run_timer_to(left_ms: int) -> None:
    """After a boot, which leaves the Timer paused, or ready if it had rung. `left_ms` is below zero then."""
    shell = _app.shell
    if shell.activity.name == "timer":
        shell.activity.go()
        shell.refresh()
        shell.advance(max(0, shell.ticking.left_ms - left_ms))


def set_pin(number: int, closed: bool) -> None:
    web_machine.set_pin(number, closed)


def forget_press() -> None:
    """A press that the browser took away is not to act on its release."""
    _app.shell.keypad.mute()


def title_of(name: str) -> str:
    """As home shows it. A backup may hold a game that this page lacks."""
    if name not in sys.modules["tabletimer.catalogue"].NAMES:
        return name
    entry = sys.modules["tabletimer.screens.game"].assets.Table("catalogue/" + name)
    return str(entry.get(_app.canvas.strings.language).decode().replace("|", " "))


def save_now() -> bool:
    """Returns whether all is saved. A browser's storage is quick, so nothing waits for a quiet moment."""
    saver, shell = _app.saver, _app.shell
    failed_before = saver.failed
    try:
        saver.note(shell.activity.name)
        saver.save_all()
    except Exception as error:
        _app.recover(error)
    shell.after_save()
    if saver.failed != failed_before:
        shell.changed = True  # for the mark that says so
    return not saver.unsaved


def run(now_ms: int) -> str:
    """Steps until there is nothing to do. Returns what to show, and when to call again, as JSON."""
    global _inverted_ms
    web_time.now_ms = now_ms
    shell, oled = _app.shell, web_machine.oled
    worked = _step()
    if oled.inverted:
        _inverted_ms = now_ms
    status = _status(now_ms)
    rang_s = int(status["rang"]) if status.get("rang", "none") != "none" else None
    reminding = rang_s is not None and rang_s <= _LAST_REMINDER_S and shell.options["remind"] == "on"
    view = {
        "status": status,
        "settings": shell.options,
        "tone": web_machine.tone,
        "ticking": bool(shell.ticking),
        "ringing": bool(shell.ticking and shell.ticking.ringing()),
        "reminding": reminding,
        "showsList": not getattr(shell.activity.choice(), "repeats", True),
        "timerLeftMs": _timer_left_ms(rang_s),
        "worked": worked,
        "waitMs": _wait_ms(reminding),
    }
    if oled.changed:
        oled.changed = False
        view["picture"] = {
            "hex": oled.memory.hex(),
            "inverted": oled.inverted,
            "upright": oled.upright,
            "texts": _texts,
        }
    return json.dumps(view)


def _step() -> bool:
    """Returns whether there was any work, in which case there may be something new to save."""
    for done in range(_MOST_STEPS):
        try:
            if _app.step():
                return done > 0
        except Exception as error:
            _app.recover(error)
    return True


def _status(now_ms: int) -> dict[str, str]:
    """As a scenario has it."""
    status = {}
    for key, value in _app.status().items():
        status[key] = ",".join(map(str, value)) or "none" if isinstance(value, list) else str(value)
    status["sound"] = "on" if web_machine.tone[0] else "off"
    status["display"] = "on" if web_machine.oled.on else "off"
    status["flashing"] = "yes" if now_ms - _inverted_ms < _FLASHING_MS else "no"
    return status


def _timer_left_ms(rang_s: int | None) -> int | None:
    """What `run_timer_to` needs. None unless the Timer is on screen, and is running or has rung."""
    shell = _app.shell
    if shell.activity.name == "timer" and shell.ticking:
        return int(shell.ticking.left_ms)
    return None if rang_s is None else -1000 * rang_s


def _wait_ms(reminding: bool) -> int:
    """The chip's 2 ms would drain a phone."""
    if _app.buzzer.playing or _app.buttons.touched or _app.buttons.settling or _app.shell.changed:
        return _BUSY_MS
    clock = _app.shell.ticking
    return min(_IDLE_MS, clock.due_ms) if clock else _REMINDING_MS if reminding else _IDLE_MS


def _listen_to(canvas: "Any") -> None:
    """A screen reader gets the very words that are drawn."""
    fill, write = canvas.fill, canvas.write

    def clearing(colour: int) -> None:
        _texts.clear()
        fill(colour)

    def noting(font: object, text: str, x: int, y: int, align: int = 0, ink: int = 1) -> None:
        if text:
            _texts.append((text, not ink))
        write(font, text, x, y, align, ink)

    canvas.fill, canvas.write = clearing, noting
