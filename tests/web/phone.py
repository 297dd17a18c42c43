"""The page in real Chromium, at a phone's size, played by touch."""

import base64
import contextlib
import io
import shutil
import threading

from PIL import Image

from boards.build import bundle
from boards.profiles.profile import load_profile
from firmware.tabletimer.saving.record import FORMAT_VERSION, MAGIC
from host_sim.web import site

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
# As a real phone is. Drawing nine times the pixels is slow, so only what needs it asks for it.
SHARP = {"device_scale_factor": 3}
# Chromium would otherwise call its maker's hosts.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
LAPTOP = {
    "viewport": {"width": 1280, "height": 720},
    "is_mobile": False,
    "has_touch": False,
}
LANDSCAPE = {"viewport": {"width": 844, "height": 390}}
FOLDER = "any/path"
BUTTONS = ("GO", "PLUS", "MINUS", "BACK")
STORAGE_IS_FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); };"
SPY_ON_SOUND = """
window.contexts = []; window.notes = [];
navigator.audioSession = { type: "auto" };
window.AudioContext = class extends AudioContext { constructor() { super(); contexts.push(this); } };
window.OscillatorNode = class extends OscillatorNode { start() { notes.push(this); super.start(); } };
"""
# Most of a test would be waiting between presses. This moves the page's steady clock on instead.
_HURRY = """
let skippedMs = 0;
const now = performance.now.bind(performance);
const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
performance.now = () => now() + skippedMs;
Object.defineProperty(Event.prototype, "timeStamp", { get() { return stamp.call(this) + skippedMs; } });
window.skip = (ms) => {
  for (let left = ms; left > 0; left -= 25) {
    skippedMs += Math.min(25, left);
    window.tabletimer?.status();
  }
};
"""
# From inside the page, since a real touch costs ten times as much.
_SELECT = """(value) => {
  const seen = [];
  for (let choice; (choice = tabletimer.status().choice) !== value; seen.push(choice)) {
    if (seen.length > 100) throw new Error(`${value} is not among ${[...new Set(seen)]}`);
    const downwards = Number(choice) > Number(value) || ["timer", "settings"].includes(value);
    for (const kind of ["pointerdown", "pointerup"]) {
      (downwards ? minus : plus).dispatchEvent(new PointerEvent(kind, { bubbles: true, pointerId: 99 }));
    }
    skip(50);
  }
}"""
_PLACE_OF = """(name) => {
  const { x, y, width, height } = document.querySelector(`[aria-label=${name}]`).getBoundingClientRect();
  return { x, y, width, height };
}"""


def find_browser():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def page_files(games="all"):
    return site.site_files(bundle.build(load_profile(), games=games), load_profile())


@contextlib.contextmanager
def hosted(files, root):
    """Yields its address, which is not the host's root."""
    site.write_site(files, root / FOLDER)
    with site.listening(root) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{FOLDER}/"
        server.shutdown()


def some_save(body=b"", version=FORMAT_VERSION):
    """Only as far as a backup looks into it."""
    return MAGIC + bytes([version]) + body


def clock_shift(seconds):
    """A script that moves the wall clock."""
    return f"{{ const now = Date.now; Date.now = () => now() + {seconds * 1000}; }}"


class Phone:
    def __init__(self, context, address):
        self.context = context
        self.page = context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self._devtools = context.new_cdp_session(self.page)
        self._fingers = {}
        self.page.add_init_script(f"{{ {_HURRY} }}")
        self.page.goto(address)

    def status(self):
        return self.page.evaluate("window.tabletimer?.status()")

    def expect(self, **wanted):
        """Waits for it, however busy the computer is."""
        script = (
            "wanted => Object.entries(wanted).every(([key, value]) => "
            "window.tabletimer?.status()[key] === value)"
        )
        try:
            self.page.wait_for_function(
                script, arg={key: str(value) for key, value in wanted.items()}, polling=50
            )
        except Exception as error:
            raise AssertionError(f"expected {wanted}, found {self.status()}; {self.errors}") from error

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def picture(self):
        data = self.page.evaluate("document.querySelector('canvas').toDataURL()").partition(",")[2]
        return Image.open(io.BytesIO(base64.b64decode(data))).convert("L")

    def down(self, button, finger=0):
        box = self.page.evaluate(_PLACE_OF, button)
        self._fingers[button, finger] = {
            "x": box["x"] + box["width"] / 2 + 20 * finger,
            "y": box["y"] + box["height"] / 2,
            "id": BUTTONS.index(button) + len(BUTTONS) * finger,
        }
        self._touch("touchStart", list(self._fingers.values()))

    def up(self, button, finger=0):
        self._touch("touchEnd", [self._fingers.pop((button, finger))])

    def skip(self, ms):
        self.page.evaluate(f"skip({ms})")

    def tap(self, *buttons):
        for button in buttons:
            box = self.page.evaluate(_PLACE_OF, button)
            # Down and up in one go, so that a busy computer makes no hold of it.
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.skip(420 if button == "GO" else 50)

    def hold(self, button):
        self.down(button)
        self.skip(1100)
        self.up(button)
        self.skip(50)

    def select(self, value):
        self.page.evaluate(_SELECT, value)

    def choose(self, *values):
        for value in values:
            self.select(str(value))
            self.tap("GO")

    def start_a_turn(self):
        self.choose("pilule", 4, 1)
        self.tap("GO")

    def open_chess(self):
        self.choose("chess")
        self.hold("GO")
        self.expect(screen="chess.play")

    def change_setting(self, name, value):
        self.choose("settings", name, value)
        self.tap("BACK")
        self.expect(screen="home")

    def sleep(self, seconds):
        """As a phone does: the page is hidden, the wall clock goes on, and performance.now() does not."""
        self.set_hidden(True)
        self.page.evaluate(f"() => {clock_shift(seconds)}")
        self.set_hidden(False)

    def set_hidden(self, hidden):
        self.page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def until_installed(self):
        self.page.wait_for_function("navigator.serviceWorker.controller?.state === 'activated'")

    def look_for_update(self):
        """As the page does each time that it is shown. Returns whether a new version is then waiting."""
        self.set_hidden(False)
        return self.page.evaluate(
            """async () => {
                const registration = await (await navigator.serviceWorker.ready).update();
                while (registration.installing) await new Promise((next) => setTimeout(next, 50));
                return Boolean(registration.waiting);
            }"""
        )

    def _touch(self, kind, points):
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
