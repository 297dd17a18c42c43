"""Every screen, in each language, at its widest values: nothing clipped, overlapping or missing."""

import re

import pytest

from boards.build import bundle
from boards.build.languages import read_strings
from boards.profiles.profile import load_profile
from host_sim import play
from host_sim.virtual.framebuf import MONO_VLSB, FrameBuffer
from tests.helpers import gribouille_round, loaded, pilule_turn

KIT = bundle.FIRMWARE / "tabletimer/ui/languages"
CODES = bundle.languages()
MARGIN = 16
WIDE, HIGH = 128 + 2 * 64, 64 + 2 * MARGIN
EVERY_STATE = "press go\nwait 1s\npress go\npress go\nwait 124s\n"

RESUME = "hold back\npress go\n"
CORRECT = RESUME + "choose correct\n"
SHEET = RESUME + "choose sheet\npress minus 2\npress go\npress back 2\n"
PLAYS = RESUME + "choose plays\npress plus 2\npress back\nchoose continue\n"
# For each game, and for the kit, a scenario that shows every string at its widest.
WIDEST = {
    "kit": (
        "choose timer\nhold plus 20s\npress go 2\nhold go\npress back 2\nhold go\npress go\nhold go\n"
        "choose 5\nwait 6s\nwait 14m\npress go 2\n"
        "hold back\nchoose settings\n"
        + "press go\npress plus 6\npress back\npress plus\n" * 7
        + "fault flash-full off\nwait 6s\n"  # the unsaved mark would meet the self-test's border
        + "press go\nhold back\npress go\nchoose erase\nchoose yes\nwait 2s\n"
        + "hold back\nchoose timer\npress go\nfault flash-full on\nhold back\n"
        + "choose settings\nchoose erase\nchoose yes\nwait 2s\n"
    ),
    "menu": (
        "start scores players=7 wins=lowest step=1\nchoose 9\nchoose 8\n"
        + RESUME
        + "choose join\njump -999998\npress minus\npress go\n"
        + CORRECT
        + "jump -999999\nhold go\n"
        + CORRECT
        + "jump -999998\nhold go\nwait 7s\n"
        + RESUME
        + "choose end\nchoose keep\n"
        + RESUME
        + "choose sheet\npress minus\npress go\nchoose 1\nwait 9s\npress plus\n"
        + "start scores players=2 wins=highest target=9\n"
        + "choose 1\n" * 3
        + RESUME
        + "choose sheet\nchoose 1\nchoose 9\npress back\nhold back\n"
        + "start scores\n"
        + "choose 1\n" * 4
        + RESUME
        + "choose sheet\nchoose 1\nchoose 9\npress back\n"
        + PLAYS
    ),
    "gribouille": (
        "choose gribouille\nhold plus 3s\npress minus\npress go\npress plus\n"
        "choose -12\nchoose 5\nchoose 5\nchoose 8\n"
        "choose 120\nchoose expert\nchoose both\npress minus\npress go\n"
        + EVERY_STATE * 2
        + "choose 0\n"
        + gribouille_round(0) * 2
        + SHEET
        + "press back 2\nhold go\npress go\nhold go\n"
        + CORRECT
        + "choose 11\npress go 2\n"
        + ("press plus 2\n" + gribouille_round(4)) * 3
        + "press go\npress minus\nhold go\npress plus 5\n"
        + gribouille_round(0)
        + "press plus 4\n"
        + gribouille_round(0)
    ),
    "pilule": (
        "choose pilule\nchoose 13\npress plus 7\nchoose 1\n"
        + pilule_turn(10) * 6
        + "press go\npress plus 30\npress go 2\nwait 40s\nhold minus 5s\npress plus 5\nchoose 30\n"
        + SHEET
        + CORRECT
        + "press go\n"
        + "choose 14\n" * 5
        + pilule_turn(0) * 5
        + "press go\nhold go\n"
        + pilule_turn(17) * 6
        + "press go\nchoose 6\nhold go\n"
        + pilule_turn(17) * 2
        + pilule_turn(0)
    ),
    "teams": (
        "choose teams\nchoose 6\nchoose 180\npress minus 3\nchoose 10\nchoose 200\n"
        + CORRECT
        + "jump -998\npress minus\npress go\n" * 6
        + "press go\npress plus\npress minus 21\npress go 2\nwait 184s\nchoose 50\n"
        + "press go\nhold go\nchoose 0\n" * 59
        + "press go\nhold go\n"
        + CORRECT
        + "jump 998\npress plus\npress go\n" * 6
        + "press go\nhold go\nchoose 0\n" * 6
        + SHEET
        + CORRECT
        + "press minus\nhold go\npress plus\n"
        + "press go\nchoose 5\nhold go\n"
        + RESUME
        + "press plus 6\nchoose recent\npress plus\n"
    ),
    "turns": (
        "choose turns\nchoose 8\npress plus 4\nchoose bank\nchoose 5940\nchoose 60\npress go 9\npress plus\n"
        + CORRECT
        + "choose -300\nhold go\npress plus\n"
        + "hold back\npress go\nchoose new\npress go 2\nchoose 5\nchoose 0\n"
        + "press go\npress plus\npress go\n"
        + "wait 50m\npress back\nwait 15m\npress plus\npress go\nwait 40m\npress plus\n"
        + RESUME
        + "choose end\npress go 2\nchoose turn\nchoose 5940\n"
        + RESUME
        + "choose new\npress go\nchoose carry\nhold go\n"
        + RESUME
        + "choose new\npress go\nchoose stopwatch\n"
        + RESUME
        + "choose recent\npress plus 4\npress back\nchoose new\nchoose 2\nhold go\n"
        + RESUME
        + "choose join\npress plus\n"
    ),
    "chess": (
        "choose chess\nchoose 105\nchoose 105\npress plus 4\nchoose byoyomi\nchoose 120\nchoose 9\n"
        + "press go\nwait 107s\npress go\n"
        + RESUME
        + "choose new\npress go 2\nchoose bronstein\nchoose 60\nchoose 80\nchoose 105\n"
        + RESUME
        + "choose new\njump 10800\npress go\njump 10800\npress go\nchoose delay\n"
        + "press go 4\npress minus\npress go\n"
        + CORRECT
        + "choose 300\nchoose -300\npress go 2\nhold go\n"
        + "press go\njump 5\npress go\njump 0\npress go\nchoose hourglass\n"
        + "press plus\nwait 9s\npress go\nhold go\npress minus\nwait 9s\n"
        + RESUME
        + "choose recent\npress plus 3\n"
    ),
    "scores": "".join(
        f"{opening}choose {players}\npress plus 2\nchoose {wins}\npress plus 4\nchoose {step}\n"
        + "jump 9998\npress plus\nconfirm\n"
        + CORRECT
        + "jump -9998\npress minus\nconfirm\n" * players
        + "hold go\n" * (step > 1)
        + "jump -9998\npress minus\nconfirm\n" * (players - 1 - (step > 1))
        + SHEET
        + CORRECT
        + "jump 9998\npress plus\n"
        + "hold go\n" * (players if step > 1 else 1)
        + "press plus\n"
        + CORRECT
        + "confirm\n" * (players + 1)
        for opening, players, wins, step in (
            ("choose scores\n", 8, "highest", 1000),
            ("press go\n", 4, "lowest", 1),
            ("press go\n", 4, "lowest", 1000),
        )
    )
    + RESUME
    + "choose recent\npress go\n"
    + RESUME
    + "press plus 6\n",
    "deck": (
        "choose deck\nchoose 6\nchoose 80\nchoose 120\npress go\n"
        + "press go\npress plus 79\npress go 2\nwait 124s\nchoose 80\n"
        + "press go 2\nhold go\njump 80\npress go\npress back 2\nhold go\n"
        + SHEET
        + CORRECT
        + "jump -9998\npress minus\npress go\n" * 6
        + "press go 2\nhold go\njump 80\npress go\n"
    ),
    "bomb": (
        "choose bomb\nchoose 8\npress plus 3\nchoose short\nchoose 20\n"
        + "press go 3\nwait 34s\npress minus\npress go\n"
        + "press go\nhold go\npress go\n" * 18
        + SHEET
        + "press go\nhold go\npress go\n"
    ),
    "levels": (
        "choose levels\nchoose 5\npress plus\npress minus\nchoose 30\npress go\nwait 160s\n"
        "press go\nhold plus 20s\nhold go\npress go 3\nhold go\n"
    ),
    "life": (
        "start life players=6 life=99\n"
        + "jump -9998\npress minus\npress go\npress plus 12\npress go\npress minus 9\npress go\n" * 2
        + SHEET
        + CORRECT
        + "hold go\n"
        + "".join(
            f"start life players={count} life=20\npress minus 21\npress go\njump 100\npress plus\npress go\n"
            for count in (2, 3, 4)
        )
    ),
    "race": (
        "start race players=8 rules=501\n"
        + ("jump 180\nhold go\n" + "hold go\n" * 7) * 2
        + "jump 170\npress plus\nhold go\n"
        + SHEET
        + CORRECT
        + "start race rules=molkky\n"
        + ("choose 12\n" + "choose 1\n" * 7) * 4
        + "choose 12\n"
        + ("press go\n" + "choose 1\n" * 7) * 3
        + RESUME
        + "choose end\npress go\n"
    ),
    "timed": (
        "start timed players=8 limit=game time=5940\npress go\npress plus\npress go 2\njump -999\nhold go\n"
        + "press back 2\nhold go\n"
        + CORRECT
        + "start timed players=2 time=5\npress go\nwait 70s\npress plus\n"
    ),
    "poker": (
        "start poker time=5940 small=100\npress go\n"
        + "hold go\n" * 24
        + "press go\n"
        + CORRECT
        + "choose 10\nstart poker small=1\n"
    ),
    "dice": "choose dice\nchoose 100\nchoose 6\npress go 20\n" + RESUME + "choose new\npress go\nchoose 3\n",
}
WIDEST["dice"] += "press go\npress back\n"
WIDEST["teams"] += (
    "start teams teams=2\n"
    + pilule_turn(1)
    + RESUME
    + "choose join\n"
    + RESUME
    + "choose end\npress go\n"
    + SHEET
)
for _game in bundle.shipped_games():
    WIDEST[_game] += f"start {_game}\n" + PLAYS
# These need a fault, or a stranger's script. Each is measured where it is shown: header, list or hint.
RARE = {
    "plays.unreadable": 90,
    "result.won": 128,
    "result.lost": 128,
    "yes": 121,
    "no": 121,
    "plays.unreadable.hint": 119,
    "plays.gone": 119,
}


def pixel_bits(frame):
    """A picture as one integer, a bit for each pixel."""
    return int.from_bytes(frame, "little")


def lit_pixels(frame, width):
    return {
        (at % width, at // width * 8 + bit)
        for at, byte in enumerate(frame)
        if byte
        for bit in range(8)
        if byte >> bit & 1
    }


def as_bits(pixels):
    return sum(1 << (y // 8 * 128 + x) * 8 + y % 8 for x, y in pixels if 0 <= x < 128 and 0 <= y < 64)


class Inspector:
    """Stands between the screens and the canvas, and draws each text again where nothing can clip it."""

    def __init__(self, board):
        self.canvas = canvas = board.evaluate("app.canvas")
        self.faults, self.keys, self.texts = set(), set(), []
        self._write, self._get = canvas.write, canvas.strings.get
        self._fill = canvas.fill
        canvas.write, canvas.strings.get, canvas.fill = self.write, self.get, self.fill
        board.evaluate("app").on_contact = lambda: None  # every picture is to be drawn whole
        canvas.shade = lambda *area: None  # it stripes the paused digits on purpose
        self._ink_cache = {}
        self._small = board.evaluate(f"{loaded('ui.fonts')}.SMALL")

    def get(self, key):
        game = self.canvas.strings.game
        self.keys |= {key, key.removeprefix(game + ".")}
        return self._get(key)

    def fill(self, colour):
        """A new picture begins, so the last one is whole: did anything paint over its text?"""
        lit = pixel_bits(self.canvas.frame)
        for text, bits, halo, ink in self.texts:
            if bits & ~lit or halo & lit if ink else bits & lit:
                self.faults.add(f"something overlaps or touches {text!r}")
        self.texts = []
        self.measure_hint(self.canvas.hint)
        self._fill(colour)

    def measure_hint(self, hint):
        """Also the lines whose turn has not come."""
        self.faults |= {
            f"{line!r} is too wide for a hint" for line in hint.split("|") if self._small.measure(line) > 119
        }

    def write(self, font, text, x, y, align=0, ink=1):
        key = (id(font), text, x, y, align)
        if key not in self._ink_cache:
            self._ink_cache[key] = self._inspect(font, text, x, y, align)
        bits, halo = self._ink_cache[key]
        lit = pixel_bits(self.canvas.frame)
        if bits & (lit if ink else ~lit):
            self.faults.add(f"{text!r} is drawn over something, or off its light ground")
        self.texts.append((text, bits, halo, ink))
        self._write(font, text, x, y, align, ink)

    def _inspect(self, font, text, x, y, align):
        """Returns its pixels, and those just left and right of them."""
        frame = bytearray(WIDE * HIGH // 8)
        self.canvas.blit = FrameBuffer(frame, WIDE, HIGH, MONO_VLSB).blit
        self._write(font, text, x + 64, y + MARGIN, align)
        del self.canvas.blit
        pixels = {(px - 64, py - MARGIN) for px, py in lit_pixels(frame, WIDE)}
        if any(font.starts[glyph] == font.starts[glyph + 1] for glyph in font.glyphs(text)):
            self.faults.add(f"a glyph is missing from {text!r}")
        if any(not (0 <= px < 128 and 0 <= py < 64) for px, py in pixels):
            self.faults.add(f"{text!r} is clipped")
        if len({py < 16 for _, py in pixels}) > 1:
            self.faults.add(f"{text!r} straddles the header")
        return as_bits(pixels), as_bits({(px + dx, py) for px, py in pixels for dx in (-1, 1)} - pixels)


def keys_of(folder, language="en"):
    return set(read_strings(folder / f"{language}.txt", pytest.fail))


def show_notices(board):
    """These need a fault to come about, so they are drawn directly."""
    widgets, canvas = board.evaluate(f"{loaded('ui.widgets')}, app.canvas")
    canvas.strings.use(canvas.strings.language, "notice")
    for notice in (key for key in keys_of(KIT) if key.startswith("notice.") and key.endswith(".note")):
        canvas.fill(0)
        widgets.message(canvas, notice.removesuffix(".note"), canvas.picture("warning"))
        widgets.draw_hint(canvas, canvas.say("notice.hint"))
    canvas.fill(0)
    fonts = board.evaluate(loaded("ui.fonts"))
    for key, width in RARE.items():
        assert (fonts.SMALL if width == 119 else fonts.TEXT).measure(canvas.say(key)) <= width, key


def keys_shown(new_board, name, language):
    board = new_board(games={"kit": "dice", "menu": "scores"}.get(name, name), language=language)
    inspector = Inspector(board)
    if name == "race":  # a thin line strikes out a player on purpose
        rect = inspector.canvas.rect
        inspector.canvas.rect = lambda x, y, w, h, *rest: h == 1 or rect(x, y, w, h, *rest)
    if name in ("kit", "teams"):  # for the mark in the corner
        play(board, "fault flash-full on")
    for step in WIDEST[name].splitlines():
        if step.startswith("jump"):  # to the far end of a long range, which would take a thousand pictures
            board.evaluate("app.shell.activity").choice().value = int(step.split()[1])
        elif re.fullmatch(r"wait \d+m", step):  # only its last pictures are worth their time
            board.evaluate(f"app.shell.advance({int(step[5:-1]) * 60_000})")
            play(board, "wait 2s")
        elif step == "confirm":  # through every place
            while board.status().get("place", "1") != "1":
                play(board, "press go")
            play(board, "press go")
        else:
            play(board, step)
        inspector.measure_hint(board.evaluate("app.shell.activity.news(app.canvas)"))
    show_notices(board)
    assert not inspector.faults, "\n".join([name, *sorted(inspector.faults)])
    return inspector.keys


def keys_shown_with_a_battery(new_board, language):
    board = new_board("lolin-d32", games="all", language=language)
    inspector = Inspector(board)
    play(board, "battery 4.2\nwait 3s\nhold back 2s")
    # The gauge and the hold's hint are painted over these two.
    covered = board.evaluate("app.canvas.say('home'), app.canvas.say('home.hint')")
    assert inspector.faults == {f"something overlaps or touches {text!r}" for text in covered}
    return inspector.keys


@pytest.mark.slow
@pytest.mark.parametrize("language", CODES)
def test_every_text_is_shown_and_fits(new_board, language):
    shown = {name: keys_shown(new_board, name, language) for name in ["kit", "menu", *bundle.shipped_games()]}
    shown["battery"] = keys_shown_with_a_battery(new_board, language)
    for name, folder in bundle.shipped_games().items():
        assert keys_of(folder) - shown[name] == {"title"}, name
    assert keys_of(KIT) - set().union(*shown.values()) == set()


def test_all_that_ships_is_translated_and_builds_without_a_warning():
    warnings = []
    bundle.build(load_profile(), warn=warnings.append)
    assert warnings == []
    assert all((game / f"{code}.txt").exists() for game in bundle.shipped_games().values() for code in CODES)


@pytest.mark.parametrize(
    ("text", "fault"),
    [("Anameatisfartoolong", "clipped"), ("A\x7f", "missing"), ("A|B|C|D", "straddles")],
)
def test_the_inspector_finds_faults(board, text, fault):
    inspector = Inspector(board)
    inspector.canvas.write_lines(board.evaluate(f"{loaded('ui.fonts')}.BOLD"), text, 45, 35)
    assert any(fault in found for found in inspector.faults)
