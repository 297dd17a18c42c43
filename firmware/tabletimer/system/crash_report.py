"""Keeps a crash's traceback, and tells the players. It is loaded only after one."""

import io
import sys

from tabletimer.hardware import storage
from tabletimer.hardware.panel import Panel
from tabletimer.saving.record import padding_bytes
from tabletimer.ui import widgets
from tabletimer.ui.canvas import Canvas

CRASH_FILE = "crash.txt"


def record(error: Exception) -> None:
    """Only the latest is kept."""
    sys.print_exception(error)
    text = io.StringIO()
    sys.print_exception(error, text)
    report = text.getvalue().encode()[-storage.LONGEST_BYTES :]
    try:
        storage.write(CRASH_FILE, report + b" " * padding_bytes(len(report)))
    except OSError:
        pass  # a full flash must not hide the message


def show(panel: Panel, canvas: Canvas, key: str) -> None:
    canvas.strings.use(canvas.strings.language or "en", "notice")
    canvas.abandoned = False
    canvas.fill(0)
    widgets.message(canvas, key)
    panel.check(0)
    panel.set("inverted", False)
    panel.set("on", True)
    panel.frame_changed()
    while panel.pending:
        panel.send()
