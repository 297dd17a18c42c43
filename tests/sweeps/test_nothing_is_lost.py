"""After ten random slips and a power cut, a search through the buttons finds the game from before.

The search opens the present play or any earlier one. It may hold GO once, as its first or second press, and
may open the copy that this makes. Then it presses BACK again and again.
It may also give again the last entry from before the slips, because fixing that one makes no copy.
It may not use the sheet or a correction, or enter anything else.

It looks for the same totals, in the same round and with the same player to go. Dr Gribouille's tokens are
left out, because BACK leaves them spent. A clock may differ by the time that the slips took. A chess flag
does not fall here, because a game that is lost on time can't be taken back.
"""

from itertools import chain, islice
from random import Random

import pytest

from boards.build.bundle import shipped_games
from tests.helpers import GAMES, SCENARIOS
from tests.quick_box import QuickBox

STRANGERS = {"taboo": SCENARIOS / "journal" / "taboo", "mime": GAMES / "mime"}
TOTALS = ("scores", "spaces", "health", "total", "level", "dice", "moves", "round", "player", "team")
CLOCKS = ("times", "used")
BUTTONS = ("go", "plus", "minus", "back")


def totals(box):
    status = box.status()
    keys = ("scores",) if status["screen"] == "life.play" else TOTALS  # its `player` is only a mark
    return {key: str(status[key]) for key in keys if key in status}


def play_one_step(box, chance):
    """Returns what it did, as something that can be done again."""
    screen, player = box["screen"], box["player"]
    presses, wait_ms = chance.randint(1, 4), chance.randint(1000, 4000)

    def step(box):
        if screen == "life.play":
            while box["player"] != player:
                box.press("go")
            box.choose(-presses)
        elif screen in ("chess.play", "turns.play", "timed.turn"):
            if box["clock"] != "running":
                box.press("go")
            box.wait(wait_ms)
            box.press({"left": "minus", "right": "plus"}.get(box["side"], "go"))
        elif box["clock"] != "none":
            if box["clock"] != "running":
                box.press("go")
            if screen not in ("levels.play", "poker.play"):
                box.press("plus", presses)
            if box["screen"] == screen:
                box.hold("go")
        else:
            box.press("go")

    before = totals(box)
    if box["choice"] and screen != "life.play" and box["clock"] == "none":
        value = box.press("plus", presses % 3)["choice"]
        value = int(value) if value.lstrip("-").isdigit() else value
        box.choose(value)
        return screen, before, lambda box: box.choose(value)
    step(box)
    return screen, before, step


def slip(box, chance):
    kind = chance.choice(("tap", "tap", "tap", "short", "long", "long", "backs", "double", "menu", "ring"))
    button = chance.choices(BUTTONS, (3, 1, 1, 1))[0]
    if kind == "backs":
        box.press("back", chance.randint(2, 12), up_ms=120)
    elif kind == "double":
        box.press(button, up_ms=chance.choice((80, 200, 340))).press(button)
    elif kind == "menu":
        box.hold("back").press("go").press("plus", chance.randrange(7)).press("go")
    elif kind == "ring":
        box.wait(20_000 if box["screen"] == "chess.play" else 1000 * (abs(box["seconds"] or 0) + 4))
    else:
        box.press(button, down_ms={"tap": 80, "short": chance.randint(450, 950), "long": 1200}[kind])


def starts(box, game):
    for play in chain([box.after_a_cut().open(game).choose("continue")], box.earlier_plays(game)):
        yield play.after_a_cut()
        yield (put_back := play.after_a_cut().hold("go")).after_a_cut()
        yield from islice(put_back.earlier_plays(game), 1)
        yield play.press("back").hold("go")


def searched(box, game, last_entry):
    """Each box on which the search may end."""
    screen, before, enter_again = last_entry
    for each in starts(box, game):
        for _ in range(100):
            if not each["screen"].startswith(game + ".") or each["setup"]:
                break
            yield each
            if (each["screen"], totals(each)) == (screen, before):
                enter_again(again := each.after_a_cut())
                yield again
            shown = each.status(), dict(each.saved)
            if (each.press("back").status(), each.saved) == shown:
                break


def is_found_again(game, seed):
    chance = Random(seed)
    box = QuickBox(*shipped_games(), *STRANGERS.values()).start(game)
    for _ in range(chance.randint(4, 30)):
        if not box["screen"].endswith(".result"):
            last_entry = play_one_step(box, chance)
    wanted, began_ms = totals(box), box.now_ms
    clocks = {key: box[key] for key in CLOCKS if box[key]}
    assert wanted
    for _ in range(10):
        slip(box, chance)
        box.draw()
    leeway_s = (box.now_ms - began_ms) // 1000 + 6  # and the last move, if that is made again
    return any(
        totals(found) == wanted
        and all(
            abs(now - then) <= leeway_s
            for key in clocks
            for now, then in zip(found[key], clocks[key], strict=False)
        )
        for found in searched(box, game, last_entry)
    )


@pytest.mark.sample(100)
@pytest.mark.parametrize("game", [*shipped_games(), *STRANGERS])
def test_the_game_from_before_ten_slips_is_found(game, sweeping):
    assert [seed for seed in range(100 if sweeping else 4) if not is_found_again(game, seed)] == []


def lasting_status(box):
    """A cut or a put-back leaves a timer paused, and a number on its first place."""
    status = box.status()
    return status | {"clock": status["clock"].replace("running", "paused"), "place": None}


@pytest.mark.sample(100)
@pytest.mark.parametrize(
    "game", [game for game in [*shipped_games(), "taboo"] if game not in ("chess", "turns")]
)
def test_after_any_slips_holding_go_puts_back_what_a_run_of_back_takes(game, sweeping):
    for seed in range(20 if sweeping else 1):
        chance = Random(seed)
        box = QuickBox(*shipped_games(), *STRANGERS.values()).start(game)
        for _ in range(30):
            if not box["screen"].startswith(game + ".") or box["setup"]:
                box.open(game).choose("continue")
            chance.choice((play_one_step, slip))(box, chance)
            if not box["screen"].startswith(game + ".") or box["setup"] or box["clock"] == "over":
                continue
            other = box.after_a_cut()
            if box["clock"] != "running":
                assert lasting_status(other) == lasting_status(box), seed
            if other.remembers():
                continue
            before = lasting_status(other)
            for _ in range(chance.randint(1, 6)):
                other.press("back")
            if other["screen"] == "home":  # BACK went on past the start of the play
                other.open(game).choose("continue")
                assert other.remembers() or lasting_status(other) == before, seed
            if other.remembers():
                assert lasting_status(other.after_a_cut().hold("go")) == before, seed
