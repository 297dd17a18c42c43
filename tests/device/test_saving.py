import pytest

from host_sim import play
from host_sim.scenario.reader import read_scenario
from host_sim.scenario.runner import run
from host_sim.virtual.flash import LOADER_READ_SIZE, Flash
from tabletimer.saving import record
from tests.helpers import (
    FRENCH,
    GRIBOUILLE,
    PILULE,
    TO_PREPARE,
    flash_with,
    pilule_turn,
    run_until_stalled,
    sounds,
    write_script,
)
from tests.saved_files import NAMES, SAMPLES, boot_with, numbers_in, old_save, sample_files, saves, sealed


@pytest.mark.parametrize("version", range(1, record.FORMAT_VERSION + 1))
def test_a_sample_of_each_format_version_opens_whole(new_board, runtime, version):
    lines = read_scenario(SAMPLES / str(version) / "opens.play")
    flash = flash_with(sample_files(str(version)))
    run(new_board(runtime=runtime, flash=flash, games="all"), lines)


def test_a_score_sheet_of_1_1_goes_on_with_a_step_of_1_and_gains_the_sheet(new_board):
    board = new_board(flash=flash_with(sample_files("2")), games="all")
    play(board, "hold back\nchoose scores\nchoose sheet\nexpect choice=3\npress minus\nexpect entry=-64")
    play(board, "press back\npress plus\npress go\nwait 2s\npower cut\npress plus\nexpect choice=1 round=3")
    play(board, "hold back\npress go\nchoose new\npress go 2\nexpect screen=scores.step choice=1")


def damaged_versions(data):
    yield from (data[:length] for length in range(len(data)))
    for at in range(len(data)):
        yield from (data[:at] + bytes([byte]) + data[at + 1 :] for byte in range(256) if byte != data[at])


@pytest.mark.parametrize("name", NAMES)
def test_every_truncation_and_single_byte_change_is_noticed(name):
    for data in damaged_versions(sample_files()[f"saves/{name}.sav"]):
        with pytest.raises(ValueError):
            record.unpack(data)


@pytest.mark.parametrize("kind", ["empty", "newer", "huge", "too many", "too few"])
def test_other_kinds_of_bad_file(runtime, kind):
    data = sample_files()["saves/pilule.sav"]
    newer = b"TT" + bytes([record.FORMAT_VERSION + 1]) + data[3:-4]
    bad = {
        "empty": b"",
        "newer": sealed(newer),
        "huge": data * 5000,
        "too many": old_save([*numbers_in(data), 0]),
        "too few": old_save(numbers_in(data)[:-1]),
    }
    assert boot_with("pilule", bad[kind], runtime)


@pytest.mark.parametrize("earlier", [1, 2, 8])
def test_a_further_bad_file_replaces_none_of_the_first_eight(new_board, earlier):
    kept = {f"saves/timer.sav.bad{slot}": bytes([slot]) for slot in range(1, earlier + 1)}
    board = new_board(flash=flash_with({"saves/timer.sav": b"latest"} | kept))
    play(board, "press go\nexpect screen=home\nwait 1s\npower cut\nexpect screen=home")
    assert board.flash.files() == kept | {f"saves/timer.sav.bad{earlier + 1}": b"latest"}


def test_a_bad_file_on_a_full_flash_is_still_set_aside_before_the_next_write(new_board):
    flash = flash_with({"saves/timer.sav": b"bad"})
    flash.full = True
    board = new_board(flash=flash)
    play(board, "press go\nchoose timer\nchoose 40\nfault flash-full off\nwait 5s")
    assert board.flash.files()["saves/timer.sav.bad1"] == b"bad"


def test_nothing_is_written_when_nothing_changed(board):
    play(board, PILULE + "press go\nhold go\nwait 2s")
    before = board.flash.operations
    play(board, "press plus\npress minus\nwait 10m\npower cut\nwait 16m\npress go\nwait 5s")
    assert board.flash.operations == before


def test_a_failed_save_shows_a_mark_until_it_succeeds(board):
    play(board, PILULE + "wait 2s")
    corner = (121, 56, 128, 64)
    play(board, "fault flash-full on\n" + pilule_turn(4) + "hold back\nchoose timer\nwait 2s")
    assert board.picture().crop(corner).getbbox()
    play(board, "fault flash-full off\nwait 2s")
    assert not board.picture().crop(corner).getbbox()
    play(board, "power cut\nhold back\nchoose pilule\npress go\nexpect spaces=4,0")


def test_a_held_button_does_not_block_the_last_save_before_the_alarm(board):
    play(board, PILULE + "press go\nwait 36s\npress plus 3\nwait 1700ms\nhold plus 800ms\nwait 3200ms")
    play(board, "expect clock=over\npower cut\nexpect words=4")


@pytest.mark.parametrize("slow", ["on", "off"])
def test_nothing_older_than_two_seconds_is_lost_even_while_a_button_repeats(board, slow):
    play(board, f"{PILULE}press go\nhold go\nwait 2s\nfault flash-slow {slow}\ndown plus\nwait 1400ms")
    reached = board.status()["choice"]
    play(board, f"wait 2s\npower cut\nexpect screen=pilule.count choice={reached}..30")


def test_slow_saves_neither_delay_nor_stretch_a_sound(new_board):
    heard = []
    for slow in ("off", "on"):
        board = new_board()
        play(board, f"{FRENCH}{GRIBOUILLE}{TO_PREPARE}wait 3s\nfault flash-slow {slow}")
        since_us = board.now_us
        play(board, "press go\nwait 125s")
        heard.append([ms for start, length, _ in sounds(board, since_us) for ms in (start, length)])
    assert heard[1] == pytest.approx(heard[0], abs=5)


@pytest.mark.slow
def test_six_rounds_of_six_teams_fit_where_littlefs_needs_no_erase(board):
    play(board, "start pilule players=13 first=1\n" + pilule_turn(2) * 36)
    play(board, "press go\npress plus 30\nhold go\nwait 2s")
    assert 100 < len(board.flash.saves()["pilule.sav"]) <= 512


@pytest.mark.slow
@pytest.mark.parametrize("chip_speed", [False, True])
@pytest.mark.parametrize(("down_ms", "up_ms"), [(50, 50), (43, 40), (80, 20), (3, 25)])
def test_hammering_a_refused_button_does_not_stop_the_saving(new_board, chip_speed, down_ms, up_ms):
    board = new_board(chip_speed=chip_speed)
    taps = f"down minus\nwait {down_ms}ms\nup minus\nwait {up_ms}ms\n" * (12_000 // (down_ms + up_ms))
    play(board, f"{PILULE}press go\n{taps}power cut\nexpect clock=paused seconds=28..33")


def test_the_mark_stays_until_every_file_is_saved(board):
    corner = (121, 56, 128, 64)
    play(board, "fault flash-full on\n" + PILULE + pilule_turn(4) + "hold back\nchoose timer\nwait 2s")
    play(board, "fault flash-full off")
    while board.picture().crop(corner).getbbox():
        board.wait(0.2)
    assert saves(board.flash).keys() == {"saves/home.sav", "saves/pilule.sav", "saves/timer.sav"}


@pytest.mark.parametrize("resumed_before_ms", [150, 300, 450, 550])
def test_a_slow_save_never_starts_just_before_a_cue(board, resumed_before_ms):
    play(
        board,
        f"{PILULE}press go\nwait {29_500 - resumed_before_ms}ms\npress go\nwait 2s\nfault flash-slow on",
    )
    go_us = board.now_us
    play(board, "hold go 30ms\nwait 2s")
    assert sounds(board, go_us)[-1][0] == pytest.approx(resumed_before_ms, abs=5)


def test_an_overdue_save_does_not_split_a_chattering_press(board):
    play(board, f"{PILULE}press go\nhold go\nwait 2s\nfault flash-slow on")
    chatter = "up plus\nwait 20ms\ndown plus\nwait 3ms\n" * 4 + "up plus\n"
    play(board, "press plus\nwait 130ms\n" * 3 + f"wait 70ms\ndown plus\nwait 60ms\n{chatter}")
    assert not board.stalled()
    play(board, "wait 2s\nexpect choice=4")


@pytest.mark.slow
def test_the_longest_save_at_chip_speed_fits_the_time_allowed_even_on_a_slow_flash(new_board):
    board = new_board(chip_speed=True)
    play(board, "choose timer\nchoose 5940\nfault flash-slow on")
    stalls_ms = []
    for _ in range(70):
        run_until_stalled(board)
        since_us = board.now_us
        while board.stalled():
            board.wait(2)
        stalls_ms.append((board.now_us - since_us) / 1000)
    assert 445 < max(stalls_ms) < 600


def test_damage_that_only_the_game_can_see_is_reported_when_it_is_opened(new_board):
    bad = record.pack(1, record.IN_PROGRESS, [0, 1, 7])
    board = new_board(flash=flash_with({"saves/pilule.sav": bad}))
    play(board, "expect screen=home\nchoose pilule\nexpect screen=notice.damaged\npress go")
    play(board, "expect screen=pilule.players\nwait 1s")
    assert board.flash.files()["saves/pilule.sav.bad1"] == bad


def test_a_setting_that_came_later_starts_on_its_default(board, new_board):
    old = new_board(flash=flash_with(sample_files("1")))
    for each in (board, old):
        play(each, "hold back\nchoose settings\nchoose remind")
    assert old.status()["choice"] == board.status()["choice"]
    play(old, "press back\nchoose volume\nexpect choice=low")


def test_a_game_that_gains_a_question_loses_nothing(new_board, tmp_path):
    def game(questions):
        code = f"SETUP = ({questions},)\ndef play_round(table):\n    yield Number('points', 0, 9)\n"
        return write_script(tmp_path / "tally", code, "laps = Laps\nplayers = Players\npoints = Points")

    board = new_board(games=[game("Number('players', 2, 8)")])
    play(board, "start tally players=7\nchoose 4\nwait 2s")
    board.install([game("Number('laps', 1, 3, default=2), Number('players', 2, 8)")])
    play(board, "expect screen=tally.points round=2\npress back\nexpect choice=4\nhold back\npress go")
    play(board, "choose new\nexpect screen=tally.laps choice=2\npress go\nexpect choice=7")


def test_a_game_that_is_left_out_keeps_its_save(board):
    play(board, PILULE + pilule_turn(5) + "wait 2s")
    board.install("gribouille")
    play(board, "expect screen=home choice=gribouille\nchoose settings\nchoose erase\nchoose yes\nwait 2s")
    board.install("pilule")
    play(board, "choose pilule\nchoose continue\nexpect spaces=5,0")


def test_a_save_of_a_later_layout_is_set_aside_even_if_it_could_be_read(new_board):
    _, *rest = numbers_in(sample_files("2")["saves/pilule.sav"])
    board = new_board(flash=flash_with(sample_files("2") | {"saves/pilule.sav": old_save([3, *rest], 2)}))
    play(board, "expect screen=notice.damaged")


@pytest.mark.parametrize("count", [*range(115, 135), 200, 249, 250, 377, 378, 504, 505, 506, 1500])
def test_a_save_of_any_length_comes_back_and_is_read_in_whole_pieces_if_it_is_inline(count):
    numbers = [index % 64 for index in range(count - 1)] + [0]
    data = record.pack(numbers[0], numbers[1], numbers[2:])
    assert numbers_in(data) == numbers
    assert len(data) == count + 7 if not 128 < count + 7 < 512 else len(data) in (256, 384, 512)


def lengths_that_the_stock_mount_fails_on(padded):
    """Files of many lengths are written as the firmware writes them, and read as mpremote would."""
    flash, failed = Flash(), []
    flash.mount(LOADER_READ_SIZE)
    for length in range(100, 540, 3):
        data = bytes(length + padded * record.padding_bytes(length))
        flash.put("saves/new.tmp", data)
        with flash.in_use() as fs:
            fs.rename("saves/new.tmp", "saves/long.sav")
        try:
            assert flash.files() == {"saves/long.sav": data}
        except OSError:
            failed.append(length)
        assert flash.files(LOADER_READ_SIZE) == {"saves/long.sav": data}
    return failed


def test_only_padding_keeps_every_length_readable_by_the_stock_mount():
    assert lengths_that_the_stock_mount_fails_on(padded=False)
    assert not lengths_that_the_stock_mount_fails_on(padded=True)


@pytest.mark.slow
def test_a_long_score_sheet_is_readable_by_the_stock_mount_after_every_entry(new_board):
    board, lengths = new_board(games="scores"), set()
    play(board, "choose scores\nchoose 6\nhold go")
    for entry in range(120):
        play(board, ("press plus 2", "press minus", "hold plus 2500ms")[entry % 3] + "\npress go\nwait 1s")
        lengths.add(len(board.flash.saves()["scores.sav"]))
    assert max(lengths) > 128


@pytest.mark.parametrize("version", range(1, record.FORMAT_VERSION + 1))
def test_erasing_drops_the_plays_of_every_format_version_and_sets_none_aside(new_board, runtime, version):
    files = sample_files(str(version))
    board = new_board(runtime=runtime, flash=flash_with(files), games="all")
    play(board, "hold back\nchoose settings\nchoose erase\nchoose yes\nwait 2s\npower cut\nwait 1s")
    for name in sorted(
        {path[6:-4] for path in files if ".plays" not in path} - {"home", "settings", "timer"}
    ):
        play(board, f"hold back\nchoose {name}\nwait 1s")
        assert board.status()["screen"].startswith(name + "."), board.status()
        assert board.status()["screen"] != name + ".play" and board.status()["clock"] == "none"
    assert not [path for path in board.flash.files() if ".bad" in path]


def test_erasing_keeps_the_last_answers_and_the_next_play(board):
    play(board, "choose pilule\nchoose 13\nchoose 1\nhold back\nchoose settings\nchoose erase\nchoose yes")
    play(board, "wait 2s\npower cut\nchoose pilule\nexpect screen=pilule.players choice=13\nhold go")
    play(board, "wait 2s\npower cut\nexpect screen=pilule.turn")


def test_a_save_of_version_1_leaves_room_for_a_script_and_is_marked_on_home(new_board, runtime):
    old = {"saves/gribouille.sav": sample_files()["saves/gribouille.sav"]}
    board = new_board(runtime=runtime, flash=flash_with(old), games="all")
    play(board, "wait 1s")
    marked_in_play = board.picture()
    play(board, "choose deck\nhold go\nwait 2s\npower cut\nwait 3s\nexpect screen=deck.round")
    play(board, "hold back\nwait 1s")
    while board.status()["choice"] != "gribouille":
        play(board, "press plus")
    assert board.picture() == marked_in_play != new_board(games="all").picture()


def test_a_cut_while_one_save_moves_into_place_hides_no_other(board, new_board):
    cuts = []
    board.flash.on_change = lambda: cuts.append(dict(board.flash.blocks))
    play(board, PILULE + "wait 3s")
    saved = [blocks for blocks in cuts if "pilule.sav" in Flash(blocks).saves()]
    assert len({"saves/home.sav" in Flash(blocks).files() for blocks in saved}) == 2  # it moved meanwhile
    for blocks in saved:
        assert new_board(flash=Flash(blocks)).status()["screen"].startswith("pilule.")
