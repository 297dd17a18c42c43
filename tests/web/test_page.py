"""Playing by touch, by keys and with a screen reader."""

import pytest

from host_sim import play
from tests.helpers import append_to
from tests.web.phone import LAPTOP, PHONE, Phone, hosted, page_files

pytestmark = pytest.mark.slow


def test_a_whole_game_of_docteur_pilule_by_touch_offline(phone):
    phone.until_installed()
    phone.context.set_offline(True)
    phone.page.reload()
    phone.expect(screen="home")
    phone.choose("pilule", 4, 1)
    for words, spaces in ((15, "14,0"), (2, "14,2"), (3, "17,2"), (1, "17,3")):
        phone.tap("GO", *["PLUS"] * words)
        phone.sleep(44)
        phone.expect(screen="pilule.count", choice=words)
        phone.tap("GO")
        phone.expect(spaces=spaces)
    phone.expect(screen="pilule.result", winner=1, stuck=2)


def test_a_chess_game_with_two_fingers_across_a_reload_offline(phone):
    phone.until_installed()
    phone.context.set_offline(True)
    phone.open_chess()
    phone.down("PLUS")  # one finger stays down while the other moves
    phone.expect(side="left")
    phone.down("MINUS")
    phone.expect(side="right", moves="1,0")
    phone.up("PLUS")
    phone.page.wait_for_timeout(50)
    phone.down("PLUS")
    phone.expect(side="left", moves="1,1")
    phone.up("PLUS")
    phone.up("MINUS")
    phone.sleep(100)
    left_s = int(phone.status()["seconds"])
    phone.page.reload()
    phone.expect(screen="chess.play", clock="paused", moves="1,1", side="left")
    assert left_s - 30 < int(phone.status()["seconds"]) <= left_s <= 200
    phone.tap("GO")
    phone.sleep(210)
    phone.expect(screen="chess.result", flag="left")


@pytest.mark.parametrize(("locale", "language"), [("fr-CH", "fr"), ("de-DE", "en")])
def test_it_shows_the_very_pixels_and_keys_of_the_device_in_the_browsers_language(
    new_phone, new_board, locale, language
):
    phone, board = new_phone(locale=locale), new_board(games="all", language=language)
    for choices in ([], ["pilule", 6, 2]):
        phone.choose(*choices)
        play(board, "".join(f"choose {choice}\n" for choice in choices))
        assert phone.status() == board.status()
        assert phone.picture().point(lambda level: 255 * (level > 60)) == board.picture().convert("L")
    assert phone.page.get_attribute("html", "lang") == language


def test_a_screen_reader_can_press_and_is_told_of_changes_but_not_of_every_second(phone):
    spoken = phone.page.get_by_role("status")
    assert "Gribouille" in spoken.inner_text() and "GO open" in spoken.inner_text()
    phone.page.get_by_role("button", name="PLUS").dispatch_event("click")
    phone.expect(choice="pilule")
    phone.start_a_turn()
    told = spoken.inner_text()
    phone.sleep(15)
    seconds = int(phone.status()["seconds"])
    shown = phone.page.get_by_role("img").get_attribute("aria-label")
    assert spoken.inner_text() == told and "Team 1" in told
    assert shown != told and seconds <= 25


def test_fast_taps_all_count_and_do_not_zoom(phone):
    phone.start_a_turn()
    phone.tap(*["PLUS"] * 12)
    phone.expect(words=12)
    assert phone.page.evaluate("visualViewport.scale") == 1


def test_a_long_press_is_a_hold_and_opens_no_menu_and_a_cancelled_back_undoes_nothing(phone):
    phone.start_a_turn()
    phone.tap("PLUS")
    assert not phone.page.evaluate(
        "go.dispatchEvent(new MouseEvent('contextmenu', { bubbles: true, cancelable: true }))"
    )
    phone.page.evaluate(
        """for (const kind of ["pointerdown", "pointercancel"])
               back.dispatchEvent(new PointerEvent(kind, { bubbles: true, pointerId: 9 }))"""
    )
    phone.page.wait_for_timeout(1300)
    phone.expect(screen="pilule.turn", words=1)
    phone.hold("GO")
    phone.expect(screen="pilule.count", choice=1)
    assert phone.page.evaluate("getSelection().toString()") == ""


def test_a_game_that_raises_shows_a_notice_and_the_rest_works(browser, versions, own_game, tmp_path):
    append_to(own_game / "screens.py", "RoundsGame.draw_play = lambda self, canvas, play: 1 // 0")
    with (
        hosted(page_files(str(own_game)), tmp_path / "site") as address,
        browser.new_context(**PHONE) as context,
    ):
        phone = Phone(context, address)
        phone.expect(screen="home")
        phone.choose("mime", 3)
        phone.expect(screen="notice.broken")
        phone.tap("PLUS")
        phone.choose("timer", 25)
        phone.expect(clock="running")


def press_keys(phone, *keys):
    for key in keys:
        phone.page.keyboard.press(key)
        phone.page.wait_for_timeout(420 if key == "Space" else 50)


def test_down_moves_down_a_list_and_up_raises_a_number(phone):
    for keys, choice in (
        (["ArrowDown"], "pilule"),
        (["Shift+Equal", "ArrowRight"], "turns"),
        (["-", "ArrowLeft", "ArrowUp"], "gribouille"),
        (["ArrowDown", "Space", "ArrowUp", "ArrowUp"], 6),
        (["ArrowDown"], 5),
        (["Backspace"], "pilule"),
    ):
        press_keys(phone, *keys)
        phone.expect(choice=choice)


def test_after_tab_space_presses_that_button_until_go_is_clicked(new_phone):
    laptop = new_phone(**LAPTOP)
    press_keys(laptop, "Tab", "Tab", "Space")
    laptop.expect(choice="settings")
    laptop.button("GO").click()
    laptop.expect(screen="settings")
    laptop.page.wait_for_timeout(420)
    press_keys(laptop, "Space")
    laptop.expect(screen="settings.volume")


def test_a_script_plays_and_its_dice_differ_from_one_load_to_the_next(new_phone):
    throws = []
    for phone in (new_phone(), new_phone()):
        phone.choose("dice", 12, 6)
        throws.append(phone.status()["dice"])
    assert throws[0] != throws[1]
    phone.page.reload()
    phone.expect(screen="dice.roll", dice=throws[1], throw=1)
    phone.tap("GO")
    phone.expect(throw=2)
