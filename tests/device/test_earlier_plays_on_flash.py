"""Earlier plays through power cuts, a full flash and a damaged save, on a real littlefs."""

import contextlib

import pytest

from host_sim import play
from host_sim.live.saved_flash import SavedFlash
from host_sim.live.session import Session
from host_sim.virtual.flash import BLOCK_BYTES, LOADER_READ_SIZE, Flash
from tests.helpers import GAMES, flash_with
from tests.quick_box import QuickBox

TO_MENU = "hold back\npress go\n"
NEW_PLAY = "choose new\nhold go\n"


def with_plays(count):
    """The present play has that total, and the earlier ones count down from it."""
    box = QuickBox("scores")
    for total in range(count + 1):
        box.start("scores", players=2, step="1").choose(total)
    return flash_of(box)


def flash_of(box):
    return flash_with({path: data for path, data in box.saved.items() if data})


def totals_in(files):
    """Of player 1: in the present play, and then in each earlier one."""
    saved = {"saves/" + name: data for name, data in files.items()}
    box = QuickBox("scores", saved=saved | {path.rpartition("/")[0]: None for path in saved})
    return [each["scores"][0] for each in (box.after_a_cut().open().choose("continue"), *box.earlier_plays())]


def totals_on(flash):
    return totals_in(flash.saves(LOADER_READ_SIZE))


def fill(flash):
    for size in (64, 8, 1):
        with contextlib.suppress(OSError):
            for number in range(64):
                flash.put(f"other/{size}-{number}", bytes(size * BLOCK_BYTES - 1000))
    flash.mount()


@pytest.mark.parametrize(
    ("count", "steps", "after"),
    [
        (0, NEW_PLAY, [0, 0]),
        (20, NEW_PLAY, [0, *range(20, 0, -1)]),
        (3, "choose plays\nchoose 2\n", [1, 3, 2, 0]),
        (3, "choose plays\nchoose 1\n", [2, 3, 1, 0]),
    ],
    ids=["the first goes on", "the oldest goes", "one comes off", "the newest comes off"],
)
def test_a_cut_at_any_flash_operation_leaves_the_old_list_or_the_new(new_board, count, steps, after):
    board, moments = new_board(games="scores", flash=with_plays(count)), []
    board.flash.on_change = lambda: moments.append(dict(board.flash.blocks))
    play(board, f"{TO_MENU}{steps}wait 4s")
    states = [Flash(blocks).saves(LOADER_READ_SIZE) for blocks in moments]
    found = [totals_in(files) for at, files in enumerate(states) if not at or files != states[at - 1]]
    before = list(range(count, -1, -1))
    assert found == [before] * found.count(before) + [after] * found.count(after)
    assert (found[0], found[-1]) == (before, after)
    assert sum(".plays/" in name for name in states[-1]) == len(after) - 1


def test_on_a_full_flash_the_oldest_plays_give_way(new_board):
    flash = with_plays(6)
    fill(flash)
    board = new_board(games="scores", flash=flash)
    for total in range(7, 12):
        play(board, f"{TO_MENU}{NEW_PLAY}choose {total}\nwait 3s")
    found = totals_on(board.flash)
    assert found == list(range(11, -1, -1))[: len(found)] and 4 <= len(found) < 12


def test_on_a_full_flash_a_long_present_play_takes_the_room_of_an_earlier_one(new_board):
    box = QuickBox("scores").start("scores", players=2, step="1")
    for _ in range(3):
        box.choose(5).start("scores", step="1000")
    flash = flash_of(box.choose(*[9000] * 120))  # too long to lie inside its folder's block
    flash.put("saves/latest/new.tmp", b"")
    fill(flash)
    board = new_board(games="scores", flash=flash)
    play(board, "choose 1000\nwait 3s")
    assert totals_on(board.flash) in ([541_000, 5, 5], [541_000, 5])


def test_a_flash_that_refuses_for_another_cause_costs_no_earlier_play(new_board, runtime):
    board = new_board(runtime=runtime, games="scores", flash=with_plays(3))
    play(board, f"fault flash-full on\n{TO_MENU}{NEW_PLAY}choose 4\nwait 5s")
    assert totals_on(board.flash) == [3, 2, 1, 0]
    play(board, "fault flash-full off\nwait 4s")
    assert totals_on(board.flash) == [4, 3, 2, 1, 0]


def test_a_damaged_save_costs_no_earlier_play(new_board):
    flash = with_plays(3)
    flash.put("saves/scores.sav", b"rubbish")
    board = new_board(games="scores", flash=flash)
    play(board, "wait 1s\nexpect screen=notice.damaged\npress back\nwait 2s\npower cut\npress go")
    play(board, f"{NEW_PLAY}choose 40\n{TO_MENU}{NEW_PLAY}choose 50\nwait 3s")
    assert totals_on(board.flash) == [50, 40, 2, 1, 0]


def test_a_copy_opens_in_a_game_of_two_classes_that_has_lost_its_save(new_board):
    board, one_round = new_board(games=[GAMES / "faulty"]), "press go\nhold go\n"
    play(board, f"start faulty\n{one_round * 4}press back 6\n{one_round}wait 5s")
    board.flash.put("saves/faulty.sav", b"rubbish")
    play(board, "power cut\nwait 1s\npress back\npress go\nchoose plays\npress go\nexpect round=5")


def test_erasing_the_games_removes_the_files_of_earlier_plays(new_board):
    board = new_board(games="scores", flash=with_plays(3))
    play(board, "hold back\nchoose settings\nchoose erase\nchoose yes\nwait 3s\npower cut")
    assert not [name for name in board.flash.saves(LOADER_READ_SIZE) if ".plays/" in name]
    play(board, "choose scores\nexpect screen=scores.players")


def test_a_clock_that_starts_as_the_list_changes_is_saved_no_more_often_than_usual(new_board):
    board = new_board(games="teams", chip_speed=True)
    play(board, "start teams\npress go 2\npress back\npress go\nwait 4s")  # the wiped time is copied
    before = board.flash.operations
    play(board, "wait 9s\nexpect clock=running")
    assert board.flash.operations - before < 20


def test_the_simulator_writes_a_play_that_was_replaced_just_before_it_quits(new_board, tmp_path):
    saved = SavedFlash(tmp_path / "saves", fresh=False)
    board = new_board(games="scores", flash=saved.flash)
    play(board, f"start scores\nchoose 10\n{TO_MENU}choose new\ndown go\nwait 1050ms")
    Session(board, saved).finish()
    again = SavedFlash(tmp_path / "saves", fresh=False)
    assert totals_on(again.flash) == [0, 10]
    again.close()
