"""Sound, vibration, and keeping the screen on."""

import pytest

from tests.web.phone import BUTTONS, SPY_ON_SOUND

pytestmark = pytest.mark.slow

SPY_ON_VIBRATION = "window.vibrations = []; navigator.vibrate = (pattern) => vibrations.push(pattern) > 0;"
# A headless browser has no screen to keep on.
SPY_ON_WAKE_LOCK = """
window.locks = []; window.refusing = false;
navigator.wakeLock.request = async () => {
  if (refusing) throw new DOMException("", "NotAllowedError");
  locks.push(Object.assign(new EventTarget(), {
    released: false,
    async release() { this.released = true; this.dispatchEvent(new Event("release")); },
  }));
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
INSTALLED_ON_IOS = """
navigator.standalone = true;
Object.defineProperty(navigator, "userAgent", {
  value: "Mozilla/5.0 (iPhone; CPU iPhone OS %s like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148",
});
"""


def may_lock(phone):
    return phone.page.get_by_text("The screen may lock").is_visible()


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
    phone.skip(3000)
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
    phone.skip(4000)
    phone.page.wait_for_function("vibrations.length === 2")
    pattern, stop = phone.page.evaluate("vibrations")
    assert (sum(pattern), stop) == (2000, 0)
    assert phone.page.evaluate("[contexts.length, navigator.audioSession.type]") == [0, "ambient"]
    phone.tap("BACK")
    phone.change_setting("volume", "low")
    phone.page.wait_for_function(
        "navigator.audioSession.type === 'playback' && contexts[0].state === 'running'"
    )


def test_after_a_reload_an_alarm_or_a_reminder_asks_for_the_touch_that_sound_needs(new_phone):
    phone = new_phone(SOUND_NEEDS_A_TOUCH + SPY_ON_WAKE_LOCK)
    phone.choose("timer", 60)
    assert phone.page.get_by_role("alert").count() == 0
    places = [phone.button(name).bounding_box() for name in BUTTONS]
    advice = phone.page.get_by_text("Touch the screen once")
    for asleep_s, clock in ((0, "running"), (70, "ready")):
        phone.sleep(asleep_s)
        phone.page.reload()
        advice.wait_for()
        assert [phone.button(name).bounding_box() for name in BUTTONS] == places
        phone.page.locator("canvas").tap()
        advice.wait_for(state="hidden")
        phone.expect(clock=clock)


@pytest.mark.parametrize(
    ("before", "warns"),
    [
        ("delete Navigator.prototype.wakeLock", True),
        (SPY_ON_WAKE_LOCK + INSTALLED_ON_IOS % "18_3_2", True),
        (SPY_ON_WAKE_LOCK + INSTALLED_ON_IOS % "18_4", False),
    ],
    ids=["missing", "iOS 18.3", "iOS 18.4"],
)
def test_it_warns_once_a_clock_runs_if_the_screen_will_lock(new_phone, before, warns):
    phone = new_phone(before)
    phone.choose("timer")
    assert not may_lock(phone)
    phone.choose(60)
    assert may_lock(phone) == warns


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


def test_a_wake_lock_that_is_refused_or_released_is_warned_of_and_asked_for_after_the_next_touch(new_phone):
    phone = new_phone(SPY_ON_WAKE_LOCK + "refusing = true;")
    phone.choose("timer", 60)
    phone.page.evaluate("refusing = false")
    phone.down("PLUS")
    assert locks_held(phone) == [] and may_lock(phone)
    phone.up("PLUS")
    phone.page.wait_for_function("locks.length")
    phone.tap("PLUS")
    assert locks_held(phone) == [True] and not may_lock(phone)
    phone.page.evaluate("locks[0].release()")
    assert may_lock(phone)
    phone.page.locator("canvas").tap()
    phone.page.wait_for_function("locks.length > 1")
    assert locks_held(phone) == [False, True]


def test_the_screen_stays_on_until_the_timers_last_reminder_has_rung(new_phone):
    phone = new_phone(SPY_ON_SOUND + SPY_ON_WAKE_LOCK)
    phone.choose("timer", 25)
    phone.sleep(int(phone.status()["seconds"]) + 144)
    assert locks_held(phone)[-1]
    phone.page.evaluate("notes.length = 0")
    phone.skip(5000)
    phone.page.wait_for_function("notes.length && locks.at(-1).released")
    assert int(phone.status()["rang"]) > 150
