# Table Timer: `tabletimer flash` knows its own main.py by this line.
import gc
import json
import sys

sys.path.insert(0, "/tabletimer/lib")  # our copy of the OLED driver, whatever else the board holds

gc.threshold(16_000)  # collecting often while importing keeps the heap from fragmenting
from tabletimer.app import App  # noqa: E402

gc.threshold(-1)

with open("/tabletimer/board.json") as profile:
    app = App(json.load(profile))
app.run()
