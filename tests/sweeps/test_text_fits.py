"""Every screen, in each language, at its widest values: nothing clipped, overlapping or missing."""

import re
from random import Random

import pytest

from boards.build import bundle
from boards.build.languages import read_strings
from boards.profiles.profile import load_profile
from host_sim import play
from tests.helpers import gribouille_round, loaded, pilule_turn
from tests.inspector import Inspector

KIT = bundle.FIRMWARE / "tabletimer/ui/languages"
CODES = bundle.languages()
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


@pytest.mark.sample(len(CODES))
@pytest.mark.parametrize("language", CODES)
def test_every_text_is_shown_and_fits(new_board, sweeping, language):
    games = list(bundle.shipped_games())
    if not sweeping:
        games = Random(language).sample(games, 2)
    names = ["kit", "menu", *games] if sweeping else games
    shown = {name: keys_shown(new_board, name, language) for name in names}
    shown["battery"] = keys_shown_with_a_battery(new_board, language)
    for name in games:
        assert keys_of(bundle.shipped_games()[name]) - shown[name] == {"title"}, name
    if sweeping:  # it takes all the games to show all the kit's texts
        assert keys_of(KIT) - set().union(*shown.values()) == set()


@pytest.mark.sample(1)
def test_all_that_ships_is_translated_and_builds_without_a_warning():
    warnings = []
    bundle.build(load_profile(), warn=warnings.append)
    assert warnings == []
    assert all((game / f"{code}.txt").exists() for game in bundle.shipped_games().values() for code in CODES)


@pytest.mark.sample(3)
@pytest.mark.parametrize(
    ("text", "fault"),
    [("Anameatisfartoolong", "clipped"), ("A\x7f", "missing"), ("A|B|C|D", "straddles")],
)
def test_the_inspector_finds_faults(board, text, fault):
    inspector = Inspector(board)
    inspector.canvas.write_lines(board.evaluate(f"{loaded('ui.fonts')}.BOLD"), text, 45, 35)
    assert any(fault in found for found in inspector.faults)
