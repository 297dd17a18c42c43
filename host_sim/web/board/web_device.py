"""Drives the firmware's loop for the page, which calls these functions. A browser can't block in `run()`."""

import json
import sys
import vfs

import web_machine
import web_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BUSY_MS = 4  # during a tune or a touch
_SAVING_MS = 100
_IDLE_MS = 1000
_MOST_STEPS = 200  # in one go
_FLASHING_MS = 600
_DIM_BELOW = 0x10

_app: "Any" = None
_texts: list[tuple[str, bool]] = []  # on screen, each with whether it is dark on light
_inverted_ms = -_FLASHING_MS

for _name, _fake in (("time", web_time), ("machine", web_machine), ("esp32", web_machine)):
    sys.modules[_name] = _fake


def boot(now_ms: int, language: str, woken: bool) -> None:
    """As main.py does."""
    global _app
    _app = None
    web_time.now_ms = now_ms
    web_machine.cause = web_machine.DEEPSLEEP_RESET if woken else web_machine.PWRON_RESET
    if "loader" in sys.modules:
        vfs.umount("/app")
        for name in [name for name in sys.modules if name == "loader" or name.startswith("tabletimer")]:
            del sys.modules[name]
    sys.path[:] = ["/tabletimer"]
    app = __import__("loader").load()
    catalogue: Any = sys.modules["tabletimer.catalogue"]
    catalogue.LANGUAGE = language or catalogue.LANGUAGE
    _listen_to(app.canvas)
    app.boot()
    _app = app


def set_pin(now_ms: int, number: int, closed: bool) -> None:
    web_time.now_ms = now_ms
    web_machine.set_pin(number, closed)


def forget_press() -> None:
    """A press that the browser took away is not to act on its release."""
    if _app:
        _app.shell.keypad.mute()


def save_now() -> None:
    """The page may be about to be closed."""
    if _app:
        _app.saver.note(_app.shell.activity.name)
        for _ in range(len(_app.saver.unsaved)):
            _app.saver.save_one(lambda: None)


def run(now_ms: int) -> str:
    """Steps until there is nothing to do. Returns what to show, and when to call again, as JSON."""
    global _app, _inverted_ms
    web_time.now_ms = now_ms
    may_have_saved = False
    try:
        for _ in range(_MOST_STEPS if _app else 0):
            try:
                if _app.step():
                    break
            except Exception as error:
                _app.recover(error)
            may_have_saved = True
    except web_machine.Asleep:
        _app = None
    oled = web_machine.oled
    if oled.inverted:
        _inverted_ms = now_ms
    view = {
        "status": _status(now_ms),
        "tone": web_machine.tone,
        "worked": may_have_saved,
        "waitMs": _wait_ms(),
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


def _status(now_ms: int) -> dict[str, str]:
    """As a scenario has it."""
    status = {}
    for key, value in (_app.status() if _app else {}).items():
        status[key] = ",".join(map(str, value)) or "none" if isinstance(value, list) else str(value)
    oled = web_machine.oled
    status["sound"] = "on" if web_machine.tone[0] else "off"
    status["display"] = "off" if not oled.on else "dim" if oled.contrast < _DIM_BELOW else "on"
    status["flashing"] = "yes" if now_ms - _inverted_ms < _FLASHING_MS else "no"
    return status


def _wait_ms() -> int:
    """The chip's 2 ms would drain a phone."""
    if not _app:
        return _IDLE_MS
    if _app.buzzer.playing or _app.buttons.touched or _app.buttons.settling:
        return _BUSY_MS
    clock = _app.shell.ticking
    wait_ms = _SAVING_MS if _app.saver.unsaved or _app.idle.deaf_ms > 0 else _IDLE_MS
    return min(wait_ms, clock.due_ms) if clock else wait_ms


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
