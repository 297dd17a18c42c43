"""A power cut at every moment of a save, and damage at every place in one."""

import pytest

from host_sim import Board, play
from host_sim.scenario.reader import read_scenario
from host_sim.scenario.runner import games_for, run
from host_sim.virtual.flash import Flash
from tabletimer.saving import record
from tests.helpers import PILULE, SCENARIOS, flash_with
from tests.saved_files import NAMES, boot_with, numbers_in, old_save, sample_files, saves


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    "game", ["gribouille-cured", "pilule-slide-and-exit", "teams", "turns-bank", "chess-blitz", "scores"]
)
def test_a_cut_at_any_block_operation_leaves_each_save_wholly_old_or_new(new_board, game):
    lines = read_scenario(next(SCENARIOS.rglob(f"{game}.play")))
    board = new_board(games=games_for(lines))
    cuts = []  # the chip's contents half way through each operation, and after it
    board.flash.on_change = lambda: cuts.append(dict(board.flash.blocks))
    run(board, lines)
    board.wait(2000)

    states = [{}]
    for blocks in cuts:
        found = saves(Flash(blocks))
        changed = {path for path in found if found[path] != states[-1].get(path)}
        assert found.keys() >= states[-1].keys() and len(changed) <= 1
        if changed:
            states.append(found)
            record.unpack(found[changed.pop()])
    assert states[-1] == saves(board.flash)
    assert len(cuts) > 2 * len(states) > 20

    # The device must also be able to go on from there, writing included.
    for blocks in cuts[:: len(cuts) // 60 + 1]:
        with Board(flash=Flash(blocks), games=board.games) as survivor:
            assert not survivor.status()["screen"].startswith("notice")
            play(survivor, "hold back\nchoose timer\nchoose 30\npower cut\nexpect screen=timer seconds=30")


@pytest.mark.sample(12)
@pytest.mark.parametrize("slow", ["on", "off"])
@pytest.mark.parametrize("cut_at_ms", range(1000, 43_000, 1370))
def test_at_most_five_seconds_of_a_running_timer_are_lost(board, slow, cut_at_ms):
    play(board, f"{PILULE}wait 2s\nfault flash-slow {slow}\npress go")
    words = min(cut_at_ms // 2000, 20)
    play(board, "wait 1800ms\npress plus\n" * words + f"wait {cut_at_ms - 2000 * words}ms\npower cut")
    left_s = 40 - (cut_at_ms + 500) // 1000
    play(board, f"expect words={max(0, words - 3)}..{words}")
    if left_s > -3:
        play(board, f"expect clock=paused sound=off seconds={left_s}..{left_s + 5}")


def places_in_each_save(parts_of, names=NAMES, version="1"):
    files = sample_files(version)
    return [(name, at) for name in names for at in range(len(parts_of(files[f"saves/{name}.sav"])))]


@pytest.mark.sample(15)
@pytest.mark.parametrize(("name", "at"), places_in_each_save(bytes))
def test_a_damaged_file_is_reported_and_set_aside_and_the_others_are_kept(name, at):
    data = sample_files()[f"saves/{name}.sav"]
    assert boot_with(name, data[:at])
    assert boot_with(name, data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :])


@pytest.mark.sample(50)
@pytest.mark.parametrize("number", [-99, -1, 0, 1, 7, 17, 9_000_000])
@pytest.mark.parametrize(("name", "at"), places_in_each_save(numbers_in))
def test_any_number_out_of_range_under_a_good_checksum_is_refused_and_none_crashes(name, at, number):
    numbers = numbers_in(sample_files()[f"saves/{name}.sav"])
    refused = boot_with(name, old_save([*numbers[:at], number, *numbers[at + 1 :]]))
    assert refused or -99 < number < 9_000_000


@pytest.mark.sample(40)
@pytest.mark.parametrize("number", [-10_001, -1, 0, 1, 7, 9_000_000])
@pytest.mark.parametrize(
    ("name", "at"), places_in_each_save(numbers_in, ["teams", "turns", "chess", "scores"], "2")
)
def test_no_number_under_a_good_checksum_breaks_one_of_the_other_games(name, at, number):
    numbers = numbers_in(sample_files("2")[f"saves/{name}.sav"])
    data = old_save([*numbers[:at], number, *numbers[at + 1 :]], 2)
    with Board(games=name, flash=flash_with({f"saves/{name}.sav": data})) as board:
        play(board, "press go 3\npress plus\npress go\npress back 3")
        assert board.crashes == 0, board.console
