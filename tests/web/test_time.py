"""Clocks, while the page is left alone, hidden, reloaded or closed."""

import pytest

from tests.web.phone import Phone, clock_shift

pytestmark = pytest.mark.slow


def number(phone, key):
    return int(phone.status()[key])


def test_left_alone_it_keeps_what_was_on_screen(phone):
    phone.choose("timer", 60)
    phone.sleep(-3600)  # the clock is set back
    assert 30 < number(phone, "seconds") <= 60
    phone.sleep(660)
    assert phone.status()["sound"] == "off"  # an old alarm stays silent
    phone.sleep(1200)
    phone.expect(clock="ready", display="on")
    assert 1800 <= number(phone, "rang") < 1830
    phone.tap("BACK")
    phone.choose("gribouille", 2)
    before = phone.picture()
    for _ in range(3):
        phone.sleep(1200)
    assert phone.picture() == before
    phone.tap("PLUS")
    phone.expect(screen="gribouille.players", choice=4)


def test_the_timer_goes_on_by_the_wall_clock_while_the_page_is_closed(phone, address):
    phone.choose("timer", 120)
    phone.page.reload()
    phone.expect(screen="timer", clock="running")
    phone.page.close()
    phone.context.add_init_script(clock_shift(50))
    phone = Phone(phone.context, address)
    phone.expect(screen="timer", clock="running")
    assert 30 < number(phone, "seconds") <= 70
    phone.page.close()
    phone.context.add_init_script(clock_shift(670))
    phone = Phone(phone.context, address)
    for _ in range(2):
        phone.expect(screen="timer", clock="ready", choice=120, sound="off")
        assert 599 <= number(phone, "rang") < 660
        phone.page.reload()


def test_a_reload_in_the_alarm_says_that_it_rang_and_a_paused_timer_stays_paused(phone):
    phone.choose("timer", 25)
    left_s = number(phone, "seconds")
    phone.sleep(left_s)
    phone.context.add_init_script(clock_shift(left_s))
    phone.page.reload()
    phone.expect(screen="timer", clock="ready")
    assert 3 <= number(phone, "rang") < 30
    phone.tap("GO", "GO")
    left_s = number(phone, "seconds")
    phone.context.add_init_script(clock_shift(600))
    phone.page.reload()
    phone.expect(clock="paused", seconds=left_s, rang="none")


def test_setting_the_clock_costs_a_chess_player_nothing_but_sleep_counts(phone):
    phone.open_chess()
    phone.tap("GO")
    for seconds in (3600, -7200):
        # In one go with a look at the time, so that a busy computer can't stop the page in between.
        phone.page.evaluate(f"() => {{ tabletimer.status(); {clock_shift(seconds)} tabletimer.status(); }}")
        assert 270 < number(phone, "seconds") <= 300
    phone.sleep(100)
    assert 170 < number(phone, "seconds") <= 200
    # A laptop's lid stops the page without hiding it.
    stopped = "const now = performance.now; performance.now = () => now() + 2100;"
    phone.page.evaluate(f"() => {{ {stopped} {clock_shift(100)} }}")
    assert 70 < number(phone, "seconds") <= 100
