"""Ways to watch a board that several tests share."""

import os
import textwrap
from pathlib import Path

import pytest

from boards.build.linking import LINKED_INTO
from host_sim import play
from host_sim.scenario.reader import parse
from host_sim.virtual.flash import Flash
from tabletimer.ui.tunes import TUNES

ROOT = Path(__file__).parents[1]
SCENARIOS = ROOT / "tests" / "scenarios"
GAMES = ROOT / "tests" / "games"

PILULE = "choose pilule\nchoose 4\nchoose 1\n"
GRIBOUILLE = "choose gribouille\nhold go\n"
TO_PREPARE = "press go 2\nhold go\n"
RESUME = "hold back\npress go\n"
FRENCH = "choose settings\nchoose language\nchoose fr\nhold back\n"


def loaded(module):
    """An expression for `board.evaluate`: that module of the firmware, or the one that it is linked into."""
    return f"__import__('sys').modules['{LINKED_INTO['tabletimer.' + module]}']"


def need(found, advice):
    """Skips the test, except under CI, where nothing may be skipped."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    return found


def gribouille_round(names):
    return f"{TO_PREPARE}press go\nhold go\nchoose {names}\n"


def pilule_turn(words):
    return f"press go\nhold go\nchoose {words}\n"


def sounds(board, since_us=0):
    """Each unbroken sound as (start in ms after since_us, length in ms, its pitches)."""
    found = []
    tones = [tone for tone in board.buzzer.tones if tone.start_us >= since_us]
    pitches = []
    for tone in tones:
        if tone.hz:
            if not pitches:
                start_us = tone.start_us
            pitches.append(tone.hz)
        elif pitches:
            found.append(((start_us - since_us) / 1000, (tone.start_us - start_us) / 1000, tuple(pitches)))
            pitches = []
    return found


def pitches_during(board, scenario):
    since_us = board.now_us
    play(board, scenario)
    return tuple(tone.hz for tone in board.buzzer.tones if tone.start_us >= since_us and tone.hz)


def pitches_of(event):
    return tuple(hz for hz in TUNES[event][1::2] if hz)


def flash_with(files):
    flash = Flash()
    for path, data in files.items():
        flash.put(path, data)
    return flash


def append_to(path, code):
    path.write_text(path.read_text("utf-8") + code, "utf-8")


def replace_in(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def play_on(board, scenario):
    """Without minding crashes."""
    for line in parse(scenario, "scenario"):
        line.step.run(board)


def run_until_stalled(board):
    for _ in range(20_000):
        if board.stalled():
            return
        board.wait(0.25)
    raise AssertionError("nothing was saved")


def lasting(status):
    """Without the keys that change by themselves."""
    return {key: value for key, value in status.items() if key not in ("sound", "flashing", "display")}


def offered(board):
    """Every entry of the list on screen, from the one that is selected."""
    entries = [board.status()["choice"]]
    while True:
        play(board, "press plus")
        if board.status()["choice"] == entries[0]:
            return entries
        entries.append(board.status()["choice"])


def hint_of(board):
    return board.picture().crop((0, 56, 120, 64)).tobytes()


def write_script(folder, code, strings=""):
    """A game folder whose game.py is `code`, with the whole kit imported on its first line."""
    folder.mkdir(exist_ok=True)
    (folder / "game.py").write_text(
        "from tabletimer.kit import *\n" + textwrap.dedent(code).lstrip("\n"), "utf-8"
    )
    (folder / "en.txt").write_text(f"title = Test\n{strings}\n", "utf-8")
    return folder
