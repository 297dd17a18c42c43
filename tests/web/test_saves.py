"""The browser's storage, and several tabs that share it."""

import pytest

from tests.web.phone import STORAGE_IS_FULL, Phone

pytestmark = pytest.mark.slow

STORAGE_IS_REFUSED = """
Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } });
"""
WITHOUT_HTTPS = "delete Navigator.prototype.locks; delete Navigator.prototype.serviceWorker;"
SPY_ON_PERSIST = "window.requests = 0; navigator.storage.persist = async () => ++requests > 0;"


def assert_waits(phone):
    phone.page.get_by_text("open in another tab").wait_for()
    assert phone.status() == {}


@pytest.mark.parametrize("fault", [STORAGE_IS_REFUSED, STORAGE_IS_FULL], ids=["refused", "full"])
def test_without_storage_it_plays_and_says_so(new_phone, fault):
    phone = new_phone(fault)
    phone.start_a_turn()
    phone.expect(clock="running")
    assert "won't keep your games" in phone.page.get_by_role("alert").inner_text()


def test_it_asks_for_persistent_storage_once_something_is_saved(new_phone):
    phone = new_phone(SPY_ON_PERSIST)
    phone.tap("PLUS")
    assert phone.page.evaluate("requests") == 0
    phone.start_a_turn()
    assert phone.page.evaluate("requests") == 1


def test_the_first_tab_keeps_the_game_over_a_reload_and_the_second_gets_it_when_it_closes(phone, address):
    phone.choose("pilule", 4, 2)
    second = Phone(phone.context, address)
    assert_waits(second)
    second.tap("GO")
    phone.page.reload()
    phone.expect(screen="pilule.turn", team=2, clock="ready")
    second.page.reload()
    assert_waits(second)
    # Even when the reload is so slow that the second tab has started.
    phone.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide'))")
    second.expect(screen="pilule.turn")
    phone.page.reload()
    phone.expect(screen="pilule.turn")
    assert_waits(second)
    phone.tap("GO", "PLUS")
    phone.page.close()
    second.expect(screen="pilule.turn", clock="paused", words=1)


def test_play_here_takes_every_word_along_there_and_back(phone, address):
    second = Phone(phone.context, address)
    assert_waits(second)
    phone.start_a_turn()
    phone.tap("PLUS", "PLUS", "PLUS")
    second.button("Play here").click()
    second.expect(screen="pilule.turn", clock="paused", words=3)
    assert_waits(phone)
    second.tap("PLUS")
    phone.tap("MINUS")  # which overwrites nothing
    phone.button("Play here").click()
    phone.expect(screen="pilule.turn", words=4)
    assert_waits(second)
    assert second.errors == []


def test_without_https_the_newest_tab_takes_over(new_phone, address):
    phone = new_phone(WITHOUT_HTTPS)
    phone.choose("pilule", 4, 2)
    second = Phone(phone.context, address)
    second.expect(screen="pilule.turn", team=2)
    assert_waits(phone)
    phone.button("Play here").click()
    phone.expect(screen="pilule.turn", team=2)
    assert_waits(second)
    assert phone.errors == second.errors == []
