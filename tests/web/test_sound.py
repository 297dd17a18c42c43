"""Sound, vibration, and keeping the screen on."""

import pytest

from tests.web.phone import SPY_ON_SOUND

pytestmark = pytest.mark.slow

SPY_ON_VIBRATION = "window.vibrations = []; navigator.vibrate = (pattern) => vibrations.push(pattern) > 0;"
# A headless browser has no screen to keep on.
SPY_ON_WAKE_LOCK = """
window.locks = []; window.refusing = false;
navigator.wakeLock.request = async () => {
  if (refusing) throw new DOMException("", "NotAllowedError");
  locks.push({ released: false, async release() { this.released = true; } });
  return locks.at(-1);
};
"""
# Chromium may remember a touch over a reload. Safari does not.
SOUND_NEEDS_A_TOUCH = """
window.AudioContext = class extends AudioContext {
  get state() { return window.wasTouched ? super.state : "suspended"; }
};
addEventListener("touchend", () => { window.wasTouched = true; }, true);
"""


def locks_held(phone):
    return phone.page.evaluate("locks.map((lock) => !lock.released)")


def test_sound_starts_with_a_gesture_and_again_after_hiding(new_phone):
    phone = new_phone(SPY_ON_SOUND)
    assert phone.page.evaluate("contexts.length") == 0
    phone.tap("PLUS")
    phone.page.wait_for_function("contexts[0].state === 'running'")
    assert phone.page.evaluate("[navigator.audioSession.type, notes[0].frequency.value]") == [
        "playback",
        2349,
    ]
    phone.set_hidden(True)
    phone.page.evaluate("contexts[0].suspend()")
    phone.set_hidden(False)
    phone.page.wait_for_function("contexts[0].state === 'running'")
    phone.page.evaluate("contexts[0].close()")
    phone.tap("PLUS")
    phone.page.wait_for_function("contexts[1].state === 'running' && notes.at(-1).context === contexts[1]")


def test_the_alarm_rings_in_a_hidden_page_whose_timers_have_stopped(new_phone):
    phone = new_phone(SPY_ON_SOUND)
    phone.choose("timer", 5)
    phone.page.evaluate("window.realTimeout = setTimeout; window.setTimeout = () => 0")
    phone.set_hidden(True)
    phone.page.wait_for_function(
        "notes.some(note => [3520, 2637].includes(note.frequency.value) && notes.indexOf(note) > 8)"
    )


def test_with_the_volume_off_it_leaves_the_music_playing_and_still_vibrates(new_phone):
    phone = new_phone(SPY_ON_SOUND + SPY_ON_VIBRATION)
    phone.change_setting("volume", "off")
    phone.page.wait_for_function(
        "navigator.audioSession.type === 'ambient' && contexts[0].state === 'suspended'"
    )
    phone.page.reload()
    phone.expect(screen="home")
    phone.choose("timer", 25)
    assert phone.page.evaluate("vibrations") == []
    phone.sleep(int(phone.status()["seconds"]) - 2)
    phone.page.wait_for_function("vibrations.length === 2")
    pattern, stop = phone.page.evaluate("vibrations")
    assert (sum(pattern), stop) == (2000, 0)
    assert phone.page.evaluate("[contexts.length, navigator.audioSession.type]") == [0, "ambient"]
    phone.tap("BACK")
    phone.change_setting("volume", "low")
    phone.page.wait_for_function(
        "navigator.audioSession.type === 'playback' && contexts[0].state === 'running'"
    )


def test_a_timer_that_goes_on_after_a_reload_asks_for_the_touch_that_sound_needs(new_phone):
    phone = new_phone(SOUND_NEEDS_A_TOUCH)
    phone.choose("timer", 60)
    assert phone.page.get_by_role("alert").count() == 0
    phone.page.reload()
    advice = phone.page.get_by_text("Touch the screen once")
    advice.wait_for()
    phone.page.locator("canvas").tap()
    advice.wait_for(state="hidden")
    phone.expect(clock="running")


def test_the_screen_is_kept_on_only_while_a_clock_runs_and_again_on_return(new_phone):
    phone = new_phone(SPY_ON_WAKE_LOCK)
    steps = [
        (lambda: phone.choose("timer"), []),
        (lambda: phone.choose(60), [True]),
        (lambda: phone.set_hidden(True), [False]),
        (lambda: phone.set_hidden(False), [False, True]),
        (lambda: phone.tap("GO"), [False, False]),
    ]
    for step, held in steps:
        step()
        assert locks_held(phone) == held


def test_a_wake_lock_that_is_refused_or_released_is_asked_for_at_the_end_of_the_next_touch(new_phone):
    phone = new_phone(SPY_ON_WAKE_LOCK + "refusing = true;")
    phone.choose("timer", 60)
    phone.page.evaluate("refusing = false")
    phone.down("PLUS")
    assert locks_held(phone) == []
    phone.up("PLUS")
    phone.page.wait_for_function("locks.length")
    phone.tap("PLUS")
    assert locks_held(phone) == [True]
    phone.page.evaluate("locks[0].release()")
    phone.page.locator("canvas").tap()
    phone.page.wait_for_function("locks.length > 1")
    assert locks_held(phone) == [False, True]


def test_the_screen_stays_on_until_the_timers_last_reminder_has_rung(new_phone):
    phone = new_phone(SPY_ON_SOUND + SPY_ON_WAKE_LOCK)
    phone.choose("timer", 25)
    phone.sleep(int(phone.status()["seconds"]) + 144)
    assert locks_held(phone)[-1]
    phone.page.evaluate("notes.length = 0")
    phone.page.wait_for_function("notes.length && locks.at(-1).released")
    assert int(phone.status()["rang"]) > 150
