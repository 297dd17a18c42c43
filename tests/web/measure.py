"""`make webbench`: measures the page in Chromium, and redraws its pictures in the manual."""

import gzip
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.web.phone import PHONE, QUIET, SHARP, Phone, find_browser, hosted, page_files

TRIES = 7
IDLE_S = 20
WATCH = """
window.touches = []; window.notes = [];
addEventListener("pointerdown", event => touches.push(event.timeStamp), true);
window.OscillatorNode = class extends OscillatorNode {
  start() { notes.push(performance.now()); super.start(); }
};
const paint = CanvasRenderingContext2D.prototype.putImageData;
CanvasRenderingContext2D.prototype.putImageData = function (...image) {
  window.firstPicture ??= performance.now();
  paint.apply(this, image);
};
"""


def new_phone(browser, address, **options):
    context = browser.new_context(**PHONE | SHARP | options)
    context.add_init_script(WATCH)
    phone = Phone(context, address)
    phone.expect(screen="home")
    return phone


def home_ms(browser, address):
    """From asking for the page, with nothing cached."""
    phone = new_phone(browser, address)
    shown_ms = phone.page.evaluate("firstPicture")
    phone.context.close()
    return shown_ms


def alarm_error_ms(phone):
    phone.button("GO").tap()  # since Phone.tap would skip some of the time
    phone.page.wait_for_timeout(8200)
    return abs(phone.page.evaluate("notes.at(-1) - touches.at(-1)") - 5000)


def cpu_percent(browser, phone):
    """Of one core, for all of the browser's processes."""
    devtools = browser.new_browser_cdp_session()

    def used_s():
        return sum(
            process["cpuTime"] for process in devtools.send("SystemInfo.getProcessInfo")["processInfo"]
        )

    phone.page.wait_for_timeout(5000)
    before_s = used_s()
    phone.page.wait_for_timeout(IDLE_S * 1000)
    return 100 * (used_s() - before_s) / IDLE_S


def draw_pictures(browser, address, docs):
    for name, size, choices, taps in (
        ("phone", (390, 760), ("pilule", 6, 2), ("GO", "PLUS", "PLUS", "PLUS")),
        ("phone-landscape", (760, 390), ("chess", 180, "same", "increment", 2, "none"), ("PLUS", "MINUS")),
    ):
        phone = new_phone(
            browser, address, viewport={"width": size[0], "height": size[1]}, device_scale_factor=1.5
        )
        phone.choose(*choices)
        phone.tap(*taps)
        phone.sleep(12)
        phone.expect(sound="off")
        phone.page.screenshot(path=docs / f"{name}.png")
        phone.context.close()


def measure(docs):
    files = page_files()
    print(f"gzipped: {sum(len(gzip.compress(data)) for data in files.values()) / 1000:.0f} KB")
    with (
        tempfile.TemporaryDirectory() as root,
        hosted(files, Path(root)) as address,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
        draw_pictures(browser, address, docs)
        loads_ms = [home_ms(browser, address) for _ in range(TRIES)]
        print(
            f"Chromium {browser.version}; home: median {statistics.median(loads_ms):.0f} "
            f"ms, worst {max(loads_ms):.0f}"
        )
        phone = new_phone(browser, address)
        print(f"CPU on home, before any sound: {cpu_percent(browser, phone):.1f} %")
        phone.choose("timer", 5)
        phone.page.wait_for_timeout(8200)
        print(f"alarm's error: worst {max(alarm_error_ms(phone) for _ in range(TRIES)):.0f} ms")
        phone.choose(60)
        print(f"CPU with a timer running: {cpu_percent(browser, phone):.1f} %")


if __name__ == "__main__":
    measure(Path(sys.argv[1]))
