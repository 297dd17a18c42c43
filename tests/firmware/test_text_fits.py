"""Every screen, in each language, at its widest values: nothing clipped, overlapping or missing."""

import pytest

from host_sim import play
from host_sim.virtual.framebuf import MONO_VLSB, FrameBuffer
from tests.helpers import ROOT, append_to, gribouille_round, pilule_turn

LANGUAGES = ROOT / "firmware/tabletimer/ui/languages"
CODES = sorted(path.stem for path in LANGUAGES.glob("*.txt"))
MARGIN = 16
WIDE, HIGH = 128 + 2 * 64, 64 + 2 * MARGIN
EVERY_STATE = "press go\nwait 1s\npress go\npress go\nwait 124s\n"

WIDEST = (
    "fault flash-full on\nchoose timer\nhold plus 20s\npress go 2\npress back\nchoose 5\nwait 9s\n"
    "press go 2\nhold back\n"
    "choose gribouille\nhold plus 3s\npress minus\npress go\npress plus\n"
    "choose -12\nchoose 5\nchoose 5\nchoose 8\n"
    "choose 120\nchoose expert\nchoose both\npress minus\npress go\n"
    + EVERY_STATE * 2
    + "choose 0\n"
    + gribouille_round(0) * 2
    + "press go\nhold go\n"
    + "hold back\npress go\nchoose correct\nchoose 11\npress go 2\n"
    + gribouille_round(4) * 3
    + "press go\npress minus\nhold back\n"
    "choose pilule\nchoose 13\npress plus 7\nchoose 1\n"
    + pilule_turn(10) * 6
    + "press go\npress plus 30\npress go 2\nwait 40s\nhold minus 5s\npress plus 5\nchoose 30\n"
    + "hold back\npress go\nchoose correct\nchoose 14\nhold go\n"
    + pilule_turn(0) * 5
    + "press go\nhold go\n"
    + pilule_turn(17) * 6
    + "hold back\nchoose settings\n"
    + "press go\npress plus 6\npress back\npress plus\n" * 6
    + "fault flash-full off\nwait 6s\n"  # the unsaved mark would meet the self-test's border
    + "press go\nhold back\npress go\nchoose erase\nchoose yes\n"
)


def lit_pixels(frame, width):
    return {
        (at % width, at // width * 8 + bit)
        for at, byte in enumerate(frame)
        if byte
        for bit in range(8)
        if byte >> bit & 1
    }


class Inspector:
    """Stands between the screens and the canvas, and draws each text again where nothing can clip it."""

    def __init__(self, board):
        self.canvas = canvas = board.evaluate("app.canvas")
        self.faults, self.keys, self.texts = set(), set(), []
        self._write, self._get = canvas.write, canvas.strings.get
        self._fill = canvas.fill
        canvas.write, canvas.strings.get, canvas.fill = self.write, self.get, self.fill
        canvas.shade = lambda *area: None  # it stripes the paused digits on purpose
        self._ink_cache = {}

    def get(self, key):
        self.keys.add(key)
        return self._get(key)

    def fill(self, colour):
        """A new picture begins, so the last one is whole: did anything paint over its text?"""
        lit = lit_pixels(self.canvas.frame, 128)
        for text, pixels, halo, colour_of_text in self.texts:
            if (pixels - lit if colour_of_text else pixels & lit) or (colour_of_text and halo & lit):
                self.faults.add(f"something overlaps or touches {text!r}")
        self.texts = []
        self._fill(colour)

    def write(self, font, text, x, y, align=0, ink=1):
        pixels = self._unclipped(font, text, x, y, align)
        if any(font.starts[glyph] == font.starts[glyph + 1] for glyph in font.glyphs(text)):
            self.faults.add(f"a glyph is missing from {text!r}")
        if any(not (0 <= px < 128 and 0 <= py < 64) for px, py in pixels):
            self.faults.add(f"{text!r} is clipped")
        if len({py < 16 for _, py in pixels}) > 1:
            self.faults.add(f"{text!r} straddles the header")
        if ink and pixels & lit_pixels(self.canvas.frame, 128):
            self.faults.add(f"{text!r} is drawn over something")
        halo = {(px + dx, py) for px, py in pixels for dx in (-1, 1)} - pixels
        self.texts.append((text, pixels, halo, ink))
        self._write(font, text, x, y, align, ink)

    def _unclipped(self, font, text, x, y, align):
        key = (id(font), text, x, y, align)
        if key not in self._ink_cache:
            frame = bytearray(WIDE * HIGH // 8)
            self.canvas.blit = FrameBuffer(frame, WIDE, HIGH, MONO_VLSB).blit
            self._write(font, text, x + 64, y + MARGIN, align)
            del self.canvas.blit
            self._ink_cache[key] = {(px - 64, py - MARGIN) for px, py in lit_pixels(frame, WIDE)}
        return self._ink_cache[key]


def keys_of(language):
    lines = (LANGUAGES / f"{language}.txt").read_text("utf-8").splitlines()
    return [line.partition(" = ")[0] for line in lines if " = " in line]


def show_notices(board):
    """These need a fault to come about, so they are drawn directly."""
    widgets, icons = (board.evaluate(f"sys.modules['tabletimer.ui.{name}']") for name in ("widgets", "icons"))
    canvas = board.evaluate("app.canvas")
    for notice in ("damaged", "crashed", "restart", "stopped"):
        canvas.fill(0)
        widgets.message(canvas, "notice." + notice, icons.WARNING)
        widgets.hints(canvas, "notice.hint")
    canvas.fill(0)


@pytest.mark.parametrize("language", CODES)
def test_every_text_is_shown_and_fits(board, language):
    play(board, f"choose settings\nchoose language\nchoose {language}\nhold back")
    inspector = Inspector(board)
    play(board, WIDEST)
    show_notices(board)
    assert sorted(inspector.faults) == []
    assert set(keys_of(language)) - inspector.keys == set()


def test_all_languages_have_the_same_keys_once_each():
    english = keys_of("en")
    assert len(set(english)) == len(english)
    assert all(sorted(keys_of(code)) == sorted(english) for code in CODES)


@pytest.mark.parametrize(
    ("text", "fault"),
    [("A name that is far too long", "clipped"), ("Ж", "missing"), ("A|B|C|D", "straddles")],
)
def test_the_inspector_finds_faults(new_board, firmware_copy, text, fault):
    english = firmware_copy / "tabletimer/ui/languages/en.txt"
    english.write_text(english.read_text("utf-8").replace("timer = Timer", "was = Timer"), "utf-8")
    append_to(english, f"timer = {text}\n")
    board = new_board(firmware=firmware_copy)
    inspector = Inspector(board)
    play(board, "press plus 3")
    assert any(fault in found for found in inspector.faults)
