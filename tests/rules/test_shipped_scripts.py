"""The deck, the bomb, the levels and the dice."""

import ast
import collections
import itertools

import pytest

from boards.build.bundle import shipped_games
from host_sim import play
from tabletimer.rules.script.table import Table
from tests.helpers import RESUME, sounds

SCRIPTS = {name: folder for name, folder in shipped_games().items() if (folder / "game.py").exists()}


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_scripts_rules_are_short(name):
    """Its imports and its pictures do not count."""
    source = (SCRIPTS[name] / "game.py").read_text("utf-8")
    rules = [
        ast.get_source_segment(source, node)
        for node in ast.parse(source).body
        if not isinstance(node, ast.ImportFrom) and not getattr(node, "name", "").startswith("draw")
    ]
    assert len("\n".join(rules).splitlines()) <= 60


def chi_squared(counts, kinds):
    expected = sum(counts.values()) / kinds
    return (
        sum((count - expected) ** 2 / expected for count in counts.values()) if len(counts) == kinds else 1e9
    )


# The limits are passed once in a thousand times by what is truly fair.
@pytest.mark.parametrize(
    ("low", "high", "limit"), [(1, 2, 10.8), (1, 6, 20.5), (10, 60, 86.7), (1, 100, 148.2)]
)
def test_chance_is_fair_within_a_play_and_from_one_play_to_the_next(low, high, limit):
    table = Table({}, seed=7)
    in_a_play = collections.Counter(table.random(low, high) for _ in range(12_000))
    first_of_each = collections.Counter(Table({}, seed).random(low, high) for seed in range(12_000))
    for counts in (in_a_play, first_of_each):
        assert (min(counts), max(counts)) == (low, high)
        assert chi_squared(counts, high - low + 1) < limit


def test_one_throw_says_nothing_of_the_next():
    table = Table({}, seed=1)
    pairs = collections.Counter((table.random(1, 6), table.random(1, 6)) for _ in range(12_000))
    assert chi_squared(pairs, 36) < 66.6


def test_a_throw_belongs_to_its_play_and_each_play_and_power_on_has_others(new_board, runtime):
    board = new_board(runtime=runtime, games="dice")
    play(board, "press go\nchoose 100\nchoose 6\npress go")
    throws = [board.status()["dice"]]
    play(board, f"press back\npress go\nwait 2s\npower cut\nexpect throw=2 dice={throws[0]}")
    for _ in range(3):
        play(board, "wait 2s\npower cut\n" + RESUME + "choose new\nhold go\npress go")
        throws.append(board.status()["dice"])
    assert len(set(throws)) == 4


@pytest.mark.parametrize("sides", [6, 20])
def test_dice_show_pips_up_to_six_sides(new_board, sides):
    board = new_board(games="dice")
    play(board, f"press go\nchoose {sides}\nchoose 1")
    for _ in range(8):
        dark = board.picture().crop((47, 19, 81, 53)).convert("L").histogram()[0]
        assert (dark == 36 * int(board.status()["dice"])) == (sides == 6)
        play(board, "press go")


def test_nothing_seen_or_heard_gives_the_fuse_away(new_board):
    seen = {}
    for seed in range(4):
        board = new_board(games="bomb", seed=seed)
        play(board, "press go\nchoose 2\nchoose short\nchoose 1")
        fuse_s, pictures, start_us = int(board.status()["seconds"]), [board.picture().tobytes()], board.now_us
        play(board, "press go")
        for _ in range(fuse_s - 1):
            pictures.append(board.picture().tobytes())
            play(board, "wait 1s")
        ticks = sounds(board, start_us)[1:]
        assert len(ticks) == fuse_s - 1 and len({pitches for _, _, pitches in ticks}) == 1
        assert all(abs(after[0] - before[0] - 1000) < 5 for before, after in itertools.pairwise(ticks))
        play(board, "wait 600ms\nexpect clock=over sound=on")
        seen[fuse_s] = pictures
    longest = seen[max(seen)]
    assert len(seen) > 1 and all(pictures == longest[: len(pictures)] for pictures in seen.values())


def test_the_last_card_ends_the_timer_and_back_revives_it_without_that_card(new_board):
    board = new_board(games="deck")
    play(
        board, "press go\nchoose 2\nchoose 10\nchoose 30\npress go 2\npress plus 10\nexpect screen=deck.count"
    )
    play(
        board,
        "press back\nexpect screen=deck.turn clock=paused points=9 seconds=28\nhold go\nexpect choice=10",
    )
    play(board, "press back\npress go\nhold go\nexpect screen=deck.count choice=9")


def test_the_last_card_in_the_alarm_counts_and_no_more(new_board):
    board = new_board(games="deck")
    play(board, "press go\nchoose 2\nchoose 10\nchoose 10\npress go 2\npress plus 9\nwait 8s\npress plus 2")
    play(board, "expect clock=over points=10\nwait 3s\nexpect screen=deck.count choice=10")


def test_the_alarm_sounds_over_the_next_level_and_buttons_act_during_it(new_board):
    board = new_board(games="levels")
    play(board, "press go\nchoose 20\nchoose 3\npress go\nwait 20s")
    play(
        board,
        "expect level=2 clock=running seconds=20 sound=on flashing=yes\n"
        "wait 4s\nexpect sound=off flashing=no",
    )
    play(
        board,
        "wait 16s\nexpect level=3 sound=on\npress go\nexpect clock=paused sound=off\npress go\nwait 20s",
    )
    play(board, "expect clock=over\nwait 3s\nexpect screen=levels.result")


def test_a_later_entry_of_the_deck_stays_although_its_turn_counted_more_than_is_now_left(new_board):
    board = new_board(games="deck")
    play(board, "choose deck\nchoose 2\nchoose 10\nchoose 30\npress go\npress go\nhold go\nchoose 2")
    play(board, "press go\npress plus 6\nhold go\nchoose 3\nhold back\npress go\nchoose sheet")
    play(board, "choose 1\nchoose 5\npress back\nexpect scores=5,3 left=2 team=1")


def test_back_revives_a_level_that_was_ended_by_holding_go(new_board):
    board = new_board(games="levels")
    play(board, "choose levels\nchoose 600\nchoose endless\npress go\nwait 20s\nhold go\nwait 5s")
    play(board, "expect level=2 clock=running\npress back\nexpect level=1 clock=paused seconds=579..580")
    play(board, "press go\nwait 10m\npress back\nexpect level=2 clock=running")
