from hypothesis import given
from hypothesis import strategies as st

from tabletimer.rules import events
from tabletimer.rules.countdown import Countdown
from tabletimer.rules.numbers import lengths_s


def test_seconds_round_up_so_zero_comes_only_with_the_alarm():
    countdown = Countdown(40)
    countdown.toggle()
    shown = []
    for elapsed_ms in (999, 1, 38_999, 1):
        event = countdown.advance(elapsed_ms)
        shown.append(countdown.seconds())
    assert (shown, event) == ([40, 39, 1, 0], events.ALARM)


@given(st.lists(st.tuples(st.integers(1, 900), st.booleans()), min_size=1).map(lambda steps: steps * 12_000))
def test_each_cue_comes_once_however_it_is_paused(steps):
    countdown = Countdown(12)
    countdown.toggle()
    heard = []
    for elapsed_ms, pause in steps:
        heard.append(countdown.advance(elapsed_ms))
        if heard[-1] == events.ALARM:
            break
        if pause:
            assert [countdown.toggle(), countdown.toggle()] == [events.PAUSE, events.RESUME]
    cues = [event for event in heard if event not in (events.NOTHING, events.SECOND)]
    assert cues == [events.WARNING] + [events.TICK] * 5 + [events.ALARM]


def test_the_timers_lengths_get_coarser():
    lengths = lengths_s()
    assert lengths[10:25] == [55, 60, 75, 90, 105, 120, 150, 180, 210, 240, 270, 300, 360, 420, 480]
    assert (lengths[0], lengths[-1]) == (5, 5940)
