"""Random presses, faults and power cuts, from a start in each game."""

import itertools
import random

import pytest

from host_sim import Board, play
from tests.helpers import GRIBOUILLE, PILULE, gribouille_round, lasting, pilule_turn
from tests.mashing import RESTARTING, calm_down, check_invariants, random_errand, random_step
from tests.soak import ALLOWED_GROWTH_BYTES, go_into, soak_for_leaks, soak_on_a_chips_heap

STARTS = {
    "home": "",
    "gribouille": GRIBOUILLE + gribouille_round(3) * 2,
    "card": "choose gribouille\npress plus 7\npress go",
    "pilule": "choose pilule\nchoose 7\nchoose 2\n" + pilule_turn(13) * 3,
    "short pilule": PILULE,
    "teams": "choose teams\nchoose 3\nchoose 10\nchoose 2\nchoose 5\n",
    "turns": "choose turns\nchoose 3\nchoose bank\nchoose 10\nchoose 2\npress go 3\n",
    "carry": "choose turns\nchoose 2\nchoose carry\nchoose 5\n",
    "chess": "choose chess\nchoose 15\nchoose 60\nchoose delay\nchoose 2\nchoose 1\nchoose 5\npress plus\n",
    "hourglass": "choose chess\nchoose 30\nchoose same\nchoose hourglass\n",
    "scores": "choose scores\nchoose 2\nchoose lowest\nchoose 10\nchoose 90\n",
    "byoyomi": "choose chess\nchoose 5\nchoose same\nchoose byoyomi\nchoose 5\nchoose 3\n",
    "deck": "choose deck\nchoose 3\nchoose 10\nchoose 10\n",
    "bomb": "choose bomb\nchoose 3\nchoose short\nchoose 4\n",
    "levels": "choose levels\nchoose 10\nchoose 9\n",
    "dice": "choose dice\nhold go\n",
    "life": "start life players=3\n",
    "race": "start race rules=molkky\n",
    "timed": "start timed limit=game time=10\n",
    "poker": "start poker time=10\n",
    "timer": "choose timer",
    "settings": "choose settings",
}
# A play that is started after a power cut has another seed, as it should.
SETUPS_WITH_CHANCE = (
    "bomb.players",
    "bomb.rounds",
    "dice.sides",
    "dice.count",
    "pilule.players",
    "pilule.first",
)
STEPS = [
    "press go",
    "hold go",
    "press plus",
    "press minus",
    "press back",
    "hold back",
    "hold plus",
    "wait 44s",
]


@pytest.mark.sample(6)
@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("seed", range(4))
def test_mashing_faults_and_power_cuts_break_no_rule(start, seed):
    chance = random.Random(f"{start} {seed}")
    with Board(games="all") as board:
        play(board, STARTS[start])
        for step in range(250):
            (random_step if step % 80 < 79 else random_errand)(board, chance)
            check_invariants(board)
        calm_down(board)
        board.power_cut()
        assert check_invariants(board)["display"] == "on"


@pytest.mark.sample(4)
@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("seed", range(6))
def test_a_power_cut_in_a_resting_play_changes_nothing_that_follows(start, seed):
    """The contract of every activity: all that matters is in its save, and the picture comes from that."""
    steps = random.Random(f"{start} {seed}").choices(STEPS + STEPS[:2] * 2, k=15)
    with (
        Board(games="all") as steady,
        Board(games="all") as cut,
    ):
        for step in [STARTS[start], *steps]:
            for board in (steady, cut):
                play(board, step + "\nwait 2013ms")  # never pausing on the very edge of a second
            status = check_invariants(cut)
            if status["screen"] in SETUPS_WITH_CHANCE:
                break
            in_play = {"level", "spaces", "scores", "used", "times", "dice"} & status.keys() or status.get(
                "rang"
            ) == "none"
            if in_play and status["clock"] not in ("running", "over"):
                cut.power_cut()
                for board in (steady, cut):
                    board.wait(25_000)  # until the hint stays still
            found, wanted = lasting(cut.status()), lasting(steady.status())
            # After a cut the two loops are out of step, so their clocks can differ by a few ms.
            if status["clock"] == "running":
                assert abs(int(found.pop("seconds")) - int(wanted.pop("seconds"))) <= 1
            assert found | {"used_ms": ""} == wanted | {"used_ms": ""}
            if status["clock"] not in ("running", "over"):
                area = saved_area(steady)
                assert cut.picture().crop(area) == steady.picture().crop(area)


def saved_area(board):
    """The part of the picture that comes from the save alone."""
    bottom = 56 if board.evaluate("app.shell.activity.news(app.canvas)") else 64  # news lies over the hint
    return 0, 0, 128, bottom


@pytest.mark.sample(4)
@pytest.mark.parametrize("scores", list(itertools.product(range(5), repeat=3)), ids=str)
def test_back_undoes_every_round(scores):
    with Board() as board:
        play(board, GRIBOUILLE)
        rounds = []
        for names in scores:
            rounds.append(lasting(board.status()))
            play(board, gribouille_round(names))
        for earlier in reversed(rounds):
            play(board, "press back 4")
            assert lasting(board.status()) == earlier


@pytest.mark.sample(1)
@pytest.mark.parametrize("script", ["dice", "deck"])
def test_busy_play_in_a_script_always_finds_room_in_a_chips_heap(new_board, micropython32, sweeping, script):
    board = new_board(runtime="micropython32", games="all")
    chance = random.Random(1)
    for _ in range(15 if sweeping else 3):
        go_into(board, script)
        for _ in range(150):
            random_step(board, chance, power_cuts=False)
    calm_down(board)
    play(board, "press back 50\nwait 2s")
    assert board.crashes == 0 and RESTARTING not in board.console


def test_a_short_soak_on_a_chips_heap_breaks_no_rule(micropython32):
    soak_on_a_chips_heap(2000, seed=1)


@pytest.mark.sample(1)
def test_a_short_soak_keeps_the_heap_flat(micropython, micropython32, sweeping):
    assert soak_for_leaks(2000 if sweeping else 400, seed=1) <= ALLOWED_GROWTH_BYTES
