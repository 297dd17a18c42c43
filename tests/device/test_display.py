import random

import pytest
from PIL import Image

from boards.profiles.profile import built_in_names
from host_sim import play
from tests.helpers import PILULE, sounds

PANELS = ["esp32-devkit", "esp32-devkit-sh1106", "esp32-devkit-ssd1309"]


@pytest.mark.slow
@pytest.mark.parametrize("profile", built_in_names())
@pytest.mark.parametrize("address", [0x3C, 0x3D])
def test_every_panel_shows_the_same_pictures_at_either_address(new_board, board, profile, address):
    other = new_board(profile, powered=False)
    other.oled.address = address
    other.cell.volts = 0  # or home would show a gauge, on a board that has a battery
    other.power_cut()
    for step in ("wait 10ms", PILULE, "press go\nwait 3s"):
        play(board, step)
        play(other, step)
        assert other.picture() == board.picture()


@pytest.mark.parametrize("profile", PANELS)
def test_flip_turns_the_picture_at_once_and_back_drops_it(new_board, profile):
    board = new_board(profile)
    home = board.picture()
    play(board, "choose settings\nchoose flip")
    upright = board.picture()
    play(board, "press plus")
    assert board.picture().rotate(180).crop((0, 0, 128, 16)) == upright.crop((0, 0, 128, 16))
    play(board, "press back\npress go")
    assert board.picture() == upright
    play(board, "choose on\nhold back\npress plus")
    assert board.picture().transpose(Image.Transpose.ROTATE_180) == home


def test_low_brightness_is_between_high_and_dim(board):
    high = board.oled.contrast
    play(board, "choose settings\nchoose brightness\nchoose low\nexpect display=on")
    low = board.oled.contrast
    play(board, "wait 2m\nexpect display=dim")
    assert high > low > board.oled.contrast


@pytest.mark.parametrize("length_s", [5, 25, 120, 5940])
def test_running_digits_are_at_least_32_px_high(board, length_s):
    play(board, f"choose timer\nchoose {length_s}\nwait 3700ms")
    _, top, _, bottom = board.picture().crop((0, 16, 128, 56)).getbbox()
    assert bottom - top >= 32


def test_the_bar_shrinks_with_the_time(board):
    play(board, "choose timer\nchoose 40")
    widths = []
    for _ in range(4):
        widths.append(board.picture().crop((0, 13, 128, 14)).getbbox()[2])
        board.wait(10_000)
    assert widths == [128, 96, 64, 32]


def test_a_still_screen_costs_only_the_status_poll(board):
    before = board.oled.bytes_received
    board.wait(10_000)
    assert board.oled.bytes_received - before <= 40


@pytest.mark.parametrize("profile", PANELS)
@pytest.mark.parametrize("gone_ms", [20, 3000])
def test_a_panel_that_returns_is_redrawn_within_a_second_or_so(new_board, profile, gone_ms):
    board = new_board(profile)
    play(board, PILULE + "wait 20300ms")  # until the hint stays still
    before = board.picture()
    play(board, f"fault display on\nwait {gone_ms}ms\nexpect display=off\nfault display off\nwait 1100ms")
    assert board.picture() == before


def test_a_panel_that_returns_during_the_alarm_flashes(board):
    play(board, "choose timer\nfault display on\nchoose 5\nwait 4510ms\nexpect clock=over sound=on")
    play(board, "fault display off\nwait 1600ms\nexpect display=on flashing=yes")


def test_a_panel_whose_status_cannot_be_read_is_left_alone(new_board):
    board = new_board(powered=False)
    board.oled.status_readable = False
    board.power_cut()
    before = board.oled.bytes_received
    play(board, "wait 10s\nexpect display=on")
    assert board.oled.bytes_received - before <= 40


def test_a_missing_panel_beeps_at_boot_and_the_timer_works_without_it(board):
    play(board, "fault display on\npower cut\nwait 2s")
    assert len(sounds(board)) == 3
    play(board, "choose timer\nwait 2s\npress go\nwait 24490ms\nexpect sound=off\nwait 20ms\nexpect sound=on")


def test_the_self_test_shows_a_border_and_each_button(board):
    play(board, "choose settings\nchoose self_test")
    pictures = [board.picture()]
    for button in ("go", "plus", "minus", "back"):
        play(board, f"down {button}\nwait 100ms")
        pictures.append(board.picture())
        play(board, f"up {button}\nwait 100ms\nexpect screen=settings.self_test")
    assert len({picture.tobytes() for picture in pictures}) == 5
    assert board.picture() == pictures[0]
    assert all(pictures[0].getpixel(corner) for corner in ((0, 0), (127, 0), (0, 63), (127, 63)))


@pytest.mark.slow
@pytest.mark.parametrize("readable", [True, False])
@pytest.mark.parametrize("profile", PANELS)
def test_a_second_dropout_at_any_moment_of_the_bring_up_is_mended(new_board, profile, readable):
    board = new_board(profile, powered=False)
    board.oled.status_readable = readable
    board.power_cut()
    before = board.picture()
    for after_ms in range(0, 30):
        play(board, "press back\nfault display on\nwait 1500ms\nfault display off")
        received = board.oled.bytes_received
        while board.oled.bytes_received == received:
            board.wait(0.5)
        play(board, f"wait {after_ms}ms\nfault display on\nwait 0.5ms\nfault display off\nwait 4s")
        assert board.picture() == before, after_ms


@pytest.mark.slow
@pytest.mark.parametrize("profile", PANELS)
@pytest.mark.parametrize("seed", range(12))
def test_whatever_noise_does_to_the_panel_is_mended_within_30_s(new_board, profile, seed):
    chance = random.Random(seed)
    board = new_board(profile)
    before = board.picture(), board.oled.contrast
    board.wait(chance.uniform(0, 30_000))
    board.oled.receive(b"\x00" + chance.randbytes(60))
    board.oled.receive(b"\x40" + chance.randbytes(60))
    assert board.picture() != before[0]
    board.wait(30_000)
    assert (board.picture(), board.oled.contrast) == before


@pytest.mark.slow
@pytest.mark.parametrize("chip_speed", [False, True])
@pytest.mark.parametrize("fault", ["bus-stuck", "display"])
def test_a_panel_that_fails_or_returns_makes_no_cue_late_and_loses_no_tap(new_board, fault, chip_speed):
    board = new_board(chip_speed=chip_speed)
    play(board, PILULE)
    for early_ms in (5, 20, 45, 70, 130, 260):
        play(board, "wait 2s")
        go_us = board.now_us
        play(board, "press go")
        for number, cue_s in enumerate((30, 35, 36, 37, 38, 39, 40)):
            board.run_until(go_us + (cue_s * 1000 - early_ms) * 1000)
            board.set_fault(fault, number % 2 == 0)
            play(board, "hold plus 30ms")
        play(board, f"fault {fault} off\nwait 5s\nexpect choice=7 display=on\nchoose 0")
        starts_ms = [(tone.start_us - go_us) / 1000 for tone in board.buzzer.tones if tone.hz in (2794, 3520)]
        for cue_s in (35, 36, 37, 38, 39, 40):
            assert min(abs(start_ms - cue_s * 1000) for start_ms in starts_ms) <= 5, (early_ms, cue_s)


def test_twelve_taps_a_second_count_on_a_stuck_bus(board):
    play(board, PILULE + "press go\nfault bus-stuck on")
    play(board, "down plus\nwait 43ms\nup plus\nwait 40ms\n" * 30 + "expect words=30")


@pytest.mark.slow
def test_retrying_a_stuck_bus_never_makes_the_warning_late(new_board):
    for offset_ms in range(0, 1000, 40):
        board = new_board()
        play(board, f"choose timer\nchoose 15\nhold go\nwait {2000 + offset_ms}ms")
        go_us = board.now_us
        play(board, "press go\nfault bus-stuck on\nwait 6s")
        assert sounds(board, go_us)[-1][0] == pytest.approx(5000, abs=5), offset_ms


def test_retrying_a_stuck_bus_never_makes_the_alarm_late(board):
    play(board, "choose timer\nchoose 5\nhold go\nfault bus-stuck on")
    for offset_ms in range(0, 1000, 30):
        play(board, f"wait {1000 + offset_ms}ms")
        go_us = board.now_us
        play(board, "press go\nwait 8s")
        start_ms, *_ = sounds(board, go_us)[0]
        assert sounds(board, go_us)[-1][0] - start_ms == pytest.approx(5000, abs=5), offset_ms


def test_a_chess_clock_inverts_the_panel_only_while_its_alarm_rings(new_board):
    board = new_board(games="chess")
    play(board, "choose chess\nchoose 5\nhold go\npress plus\nwait 2s\nexpect clock=running flashing=no")
    play(board, "wait 4s\nexpect clock=over flashing=yes\nwait 5s\nexpect flashing=no")
