import pytest

from host_sim import play
from tests.helpers import (
    FRENCH,
    GRIBOUILLE,
    PILULE,
    TO_PREPARE,
    gribouille_round,
    pilule_turn,
    pitches_during,
    sounds,
)

ERASE = "choose settings\nchoose erase\nchoose yes"


def set_to(name, value):
    return f"choose settings\nchoose {name}\nchoose {value}\nhold back\n"


def test_a_healthy_boot_is_silent(board):
    board.wait(3000)
    assert sounds(board) == []


def test_cues_and_alarm_are_on_time_and_of_the_right_length(board):
    play(board, PILULE + "wait 2001ms")
    go_us = board.now_us
    play(board, "press go\nwait 45s")
    *cues, alarm = heard = sounds(board, go_us)
    assert [start for start, _, _ in heard] == pytest.approx(
        [0, 30_000, 35_000, 36_000, 37_000, 38_000, 39_000, 40_000], abs=5
    )
    assert all(30 <= length <= 300 for _, length, _ in cues)
    assert alarm[1] == pytest.approx(2000, abs=5)


@pytest.mark.slow
@pytest.mark.parametrize("pause_at_ms", [29_990, 30_000, 30_010, 35_000, 39_990])
def test_a_pause_loses_no_time_and_repeats_no_cue(new_board, pause_at_ms):
    plain, paused = new_board(), new_board()
    for board in (plain, paused):
        play(board, PILULE + "wait 2s")
    go_us = plain.now_us
    play(plain, "press go\nwait 45s")
    play(paused, f"press go\nwait {pause_at_ms - 500}ms\npress go\nwait 6500ms\npress go\nwait 15s")
    _, warning, tick, *_, alarm = sounds(plain, go_us)
    heard = [tone for tone in paused.buzzer.tones if tone.start_us >= go_us]
    assert sum(tone.hz == alarm[2][0] for tone in heard) == alarm[2].count(alarm[2][0])
    assert next(t.start_us for t in heard if t.hz == alarm[2][0]) - go_us == pytest.approx(
        47_000_000, abs=5000
    )
    # A cue that falls on the pause or the resume merges with that sound, but none comes twice.
    assert sum(pitches == tick[2] for _, _, pitches in sounds(paused, go_us)) in (4, 5)
    assert sum(pitches[-3:] == warning[2] for _, _, pitches in sounds(paused, go_us)) <= 1


def test_the_named_sounds_all_differ(board):
    play(board, PILULE)
    heard = {"start": pitches_during(board, "press go"), "word": pitches_during(board, "press plus")}
    heard["pause"] = pitches_during(board, "press go")
    play(board, "press go")
    heard["warning"] = pitches_during(board, "wait 30s")
    play(board, "wait 8500ms")
    heard["alarm"] = pitches_during(board, "wait 4s")
    play(board, "press plus 14")
    heard["slide"] = pitches_during(board, "press go\nwait 1s")
    play(board, "hold back\n" + GRIBOUILLE + TO_PREPARE + "press go")
    heard["bell"], heard["error"] = pitches_during(board, "press plus"), pitches_during(board, "press minus")
    play(board, "press plus 4")
    heard["refusal"] = pitches_during(board, "press plus")
    play(board, "hold go\nchoose 4\n" + gribouille_round(3) + TO_PREPARE + "press go\nhold go")
    heard["defeat"] = pitches_during(board, "press go\nwait 2s")
    play(board, "press back\npress plus")
    heard["cure"] = pitches_during(board, "press go\nwait 2s")
    assert all(heard.values())
    assert len(set(heard.values())) == len(heard)
    assert list(heard["slide"]) == sorted(heard["slide"], reverse=True)


def test_a_word_found_on_the_buzzer_does_not_cut_the_alarm(board):
    play(board, PILULE + "press go\nwait 39300ms")
    since_us = board.now_us
    play(board, "wait 700ms\npress plus 3\nwait 3s\nexpect choice=3")
    assert [round(length, -1) for _, length, _ in sounds(board, since_us)] == [2000]


def test_ending_early_sounds_no_alarm(board):
    play(board, PILULE + pilule_turn(0) + "wait 45s")
    assert max(length for _, length, _ in sounds(board)) < 300


def test_without_cues_only_the_start_and_the_alarm_sound(board):
    play(board, set_to("cues", "off") + "choose timer\nwait 1s")
    since_us = board.now_us
    play(board, "press go\nwait 30s")
    assert [round(start, -2) for start, _, _ in sounds(board, since_us)] == [0, 25_000]


def test_muted_it_is_silent_and_still_flashes_throughout(board):
    play(board, set_to("volume", "off") + "choose timer")
    assert pitches_during(board, "press go\nwait 24510ms") == ()
    states = []
    for _ in range(59):
        states.append(board.oled.inverted())
        assert pitches_during(board, "wait 50ms") == ()
    assert all(len(set(states[at : at + 10])) == 2 for at in range(50))
    play(board, "wait 700ms\nexpect flashing=no clock=ready")


def test_volume_and_pitch_are_heard_as_they_are_tried(board):
    def last_note(scenario):
        play(board, scenario)
        return board.buzzer.tones[-2]

    low = last_note("choose settings\nchoose volume\npress minus")
    high = last_note("press plus")
    assert low.duty < high.duty / 4
    higher = last_note("press back\nchoose pitch\npress plus")
    lower = last_note("press plus")
    assert lower.hz < high.hz < higher.hz
    assert last_note("press back\nchoose volume\npress minus").hz == high.hz


def test_the_self_test_sweeps_upwards_even_when_muted(board):
    play(board, set_to("volume", "off") + "choose settings")
    sweep = pitches_during(board, "choose self_test\nwait 2s")
    assert len(sweep) > 4
    assert list(sweep) == sorted(set(sweep))


@pytest.mark.parametrize("scenario", ["choose pilule", "down plus\nwait 4ms\npress go", FRENCH, ERASE])
def test_no_tune_drones_or_starts_again_while_something_loads(new_board, scenario):
    board = new_board(chip_speed=True)
    play(board, GRIBOUILLE + "hold back\nwait 1s")
    since_us = board.now_us
    play(board, scenario + "\nwait 1s")
    heard = sounds(board, since_us)
    assert max(length for _, length, _ in heard) < 70
    assert all(len(set(pitches)) == len(pitches) for _, _, pitches in heard)


@pytest.mark.slow
@pytest.mark.parametrize("pitch", ["low", "high"])
def test_no_note_is_lost_or_left_sounding_when_a_press_meets_a_note(board, pitch):
    play(board, set_to("pitch", pitch) + PILULE + "press go")
    word = pitches_during(board, "press plus")
    for tenths in range(550, 640, 3):  # about the refusal's changes of note, at 60 and 100 ms
        for note_ms in (0, 40):
            play(board, "press minus\nwait 100ms\ndown minus\nwait 10ms\nup minus")
            board.wait(tenths / 10 - 10 + note_ms)
            assert pitches_during(board, "hold plus 30ms")[-2:] == word
            play(board, "expect sound=off")
        play(board, "hold go\nchoose 0\npress go\npress plus")


def test_a_key_never_cuts_a_cue(board):
    play(board, PILULE + "press go\nwait 29490ms")
    since_us = board.now_us
    play(board, "wait 50ms\npress plus\nwait 1s\nexpect words=1")
    assert [round(length, -1) for _, length, _ in sounds(board, since_us)] == [240]


def test_a_save_cuts_no_jingle(board):
    play(
        board, GRIBOUILLE + gribouille_round(0) * 2 + TO_PREPARE + "press go\nhold go\nwait 2s\npress plus 3"
    )
    since_us = board.now_us
    play(board, "press go\nwait 2s")
    start, length, _ = sounds(board, since_us)[-1]
    assert start + length == pytest.approx(1090, abs=10)
