"""Converting saves of formats 1 to 3.

saves/3/played-at-random.jsonl has saves from random play on release 1.2, each with what that release showed
when it opened the save: at first, after holding GO, after each BACK, and on the sheet.
"""

import json

import pytest

from host_sim import play
from host_sim.virtual.flash import Flash
from tabletimer.saving import record
from tests.helpers import GAMES, RESUME, flash_with, lasting
from tests.saved_files import SAMPLES, sample_files

PLAYED = [json.loads(line) for line in (SAMPLES / "3/played-at-random.jsonl").read_text("utf-8").splitlines()]
CONVERTERS = "[name for name in __import__('sys').modules if '.old_s' in name]"


@pytest.mark.parametrize("case", PLAYED, ids=lambda case: f"{case['game']}, {case['about']}")
def test_a_save_of_1_2_shows_and_does_what_it_did_there(new_board, case):
    name = case["game"]
    home = record.pack(1, record.NO_PLAY, record.text(name))
    flash = flash_with({f"saves/{name}.sav": bytes.fromhex(case["save"]), "saves/home.sav": home})
    games = "dice" if name == "timer" else [GAMES / name if (GAMES / name).exists() else name]
    board = new_board(flash=flash, games=games)
    play(board, f"expect {case['shows']}\nwait 2s")
    assert record.unpack(board.flash.saves()[f"{name}.sav"]).version == record.FORMAT_VERSION
    converted = dict(board.flash.blocks)

    for presses, shown in case["backs"]:
        play(board, f"press back {presses}\nexpect {shown}")
    if "held" in case:
        play(new_board(flash=Flash(converted), games=games), f"hold go\nexpect {case['held']}")
    if "sheet" in case:
        board = new_board(flash=Flash(converted), games=games)
        play(board, RESUME + "choose sheet")
        for entry in reversed(case["sheet"]):
            play(board, f"expect entry={entry}\npress minus")


@pytest.mark.parametrize(("version", "name"), [("1", "pilule"), ("2", "pilule"), ("3", "scores")])
def test_a_cut_at_any_flash_operation_of_a_conversion_loses_nothing(new_board, version, name):
    old = sample_files(version)[f"saves/{name}.sav"]
    home = record.pack(1, record.NO_PLAY, record.text(name))
    flash, cuts = flash_with({f"saves/{name}.sav": old, "saves/home.sav": home}), []
    flash.on_change = lambda: cuts.append(dict(flash.blocks))
    board = new_board(flash=flash, games=name)
    play(board, "wait 2s")
    shown, new = lasting(board.status()), flash.saves()[f"{name}.sav"]
    assert shown["screen"].startswith(name + ".") and new != old
    assert {Flash(blocks).saves()[f"{name}.sav"] for blocks in cuts} == {old, new}
    for blocks in cuts:
        survivor = new_board(flash=Flash(blocks), games=name)
        play(survivor, "wait 2s")
        assert (lasting(survivor.status()), survivor.flash.saves()[f"{name}.sav"]) == (shown, new)


def test_the_converters_are_not_loaded_for_a_save_of_format_4(new_board, firmware_copy):
    converters = list(firmware_copy.rglob("old_s*.py"))
    for path in converters:
        path.write_text("raise RuntimeError('a converter was loaded')", "utf-8")
    names = ("gribouille", "pilule", "teams", "chess", "scores")
    board = new_board(flash=flash_with(sample_files("4")), games=",".join(names), firmware=firmware_copy)
    for name in names:
        play(board, f"hold back\nchoose {name}\nchoose continue")
    play(board, "hold back\nchoose timer\nexpect screen=timer")
    assert converters and board.crashes == 0


def test_the_converters_leave_the_memory_with_their_game(new_board):
    board = new_board(flash=flash_with(sample_files("3")), games="scores")
    play(board, "expect screen=scores.enter")
    assert board.evaluate(CONVERTERS)
    play(board, "hold back\nchoose settings")
    assert board.evaluate(CONVERTERS) == []


def test_the_converter_of_old_settings_does_not_stay_in_memory(new_board):
    board = new_board(flash=flash_with({"saves/settings.sav": sample_files("2")["saves/settings.sav"]}))
    assert board.evaluate(CONVERTERS) == [] and board.crashes == 0


def test_a_game_of_two_classes_may_use_the_names_that_a_script_has(new_board, firmware_copy):
    def shown():
        flash = flash_with(sample_files("3"))
        board = new_board(flash=flash, games="chess", firmware=firmware_copy)
        play(board, "hold back\nchoose chess\nchoose continue")
        return lasting(board.status())

    before, screens = shown(), firmware_copy / "tabletimer/games/chess/screens.py"
    screens.write_text(screens.read_text("utf-8") + "Chess.extras = ()\n", "utf-8")
    assert shown() == before
