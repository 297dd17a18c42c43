"""The browser's storage, and several tabs that share it."""

import pytest

from tests.web.phone import FOLDER, STORAGE_IS_FULL, Phone

pytestmark = pytest.mark.slow

STORAGE_IS_REFUSED = """
Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } });
"""
WITHOUT_HTTPS = "delete Navigator.prototype.locks; delete Navigator.prototype.serviceWorker;"
FILL_THE_STORAGE = """() => {
  for (let size = 2 ** 22; size >= 1; size /= 2) {
    try { localStorage.other = (localStorage.other ?? "") + "x".repeat(size); } catch {}
  }
}"""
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


def test_it_says_that_games_are_erased_only_if_the_storage_took_that(phone):
    def erase():
        phone.choose("settings", "erase", "yes")
        return phone.page.get_by_role("img").get_attribute("aria-label")

    phone.choose("pilule", 4, 2)
    phone.hold("BACK")
    phone.page.evaluate(f"() => {{ {STORAGE_IS_FULL} }}")
    assert "Not erased yet" in erase()
    phone.page.reload()
    phone.expect(screen="home")
    phone.choose("pilule", "continue")
    phone.hold("BACK")
    assert "Games erased" in erase()
    phone.page.reload()
    phone.expect(screen="home")
    phone.choose("pilule")
    phone.expect(screen="pilule.players")


def test_damaged_storage_is_reported_once_and_set_aside_and_whole_games_in_it_still_open(phone):
    phone.choose("pilule", 4, 2)
    phone.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide'))")
    key = f"tabletimer /{FOLDER}/"
    damaged = {key: phone.page.evaluate("key => localStorage[key]", key)[:-1] + ',"dice.sav":[84,8'}
    damaged[f"{key} file dice.plays/1.sav"] = "not base64!"
    phone.page.evaluate("values => Object.assign(localStorage, values)", damaged)
    phone.page.reload()
    phone.expect(screen="pilule.turn", team=2)
    assert "damaged, and are set aside" in phone.page.get_by_role("alert").inner_text()
    phone.tap("GO", "PLUS")
    phone.page.reload()
    phone.expect(words=1)
    assert phone.page.get_by_role("alert").count() == 0
    assert set(damaged.values()) < set(phone.page.evaluate("Object.values(localStorage)"))


def test_a_half_answered_setup_lasts_over_a_reload(phone):
    phone.choose("pilule", 6)
    phone.select("3")
    phone.page.reload()
    phone.expect(screen="pilule.first", choice=3)


def test_earlier_games_last_over_a_reload_and_give_way_when_the_storage_is_full(phone):
    def play_a_turn(words):
        phone.choose(4, 1)
        phone.tap("GO", *["PLUS"] * words)
        phone.hold("GO")
        phone.tap("GO")
        phone.hold("BACK")
        phone.page.reload()
        phone.expect(screen="home")
        phone.choose("pilule")

    def earlier_count():
        return phone.page.evaluate(
            "Object.keys(localStorage).filter((key) => key.includes('.plays/')).length"
        )

    phone.choose("pilule")
    for words in (1, 2):
        play_a_turn(words)
        phone.choose("new" if words == 1 else "plays")
    phone.choose(1)
    phone.expect(spaces="1,0")
    phone.page.evaluate(f"() => {{ {STORAGE_IS_FULL} }}")  # it takes nothing, so a removal would not help
    phone.tap("GO")
    phone.page.reload()
    phone.expect(spaces="1,0", clock="ready")
    assert earlier_count() == 1
    phone.page.evaluate(FILL_THE_STORAGE)
    phone.tap("GO", "PLUS", "PLUS", "PLUS")
    phone.hold("GO")
    phone.tap("GO")
    phone.page.reload()
    phone.expect(spaces="1,3")
    assert earlier_count() == 0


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


def test_a_tab_that_got_the_game_during_a_slow_reload_does_not_take_it_back_by_reloading_too(phone, address):
    """An update reloads both tabs, each as soon as it has the game."""
    second = Phone(phone.context, address)
    second.button("Play here").click()
    second.expect(screen="home")
    second.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide'))")
    phone.expect(screen="home")
    phone.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide'))")
    for tab in (second, phone):
        tab.page.reload()
    assert_waits(phone)
    second.expect(screen="home")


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
