"""Playing by touch, by keys and with a screen reader."""

import pytest

from host_sim.cli import main
from tests.helpers import append_to
from tests.web.phone import FOLDER, LAPTOP, PHONE, Phone, hosted, page_files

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
    phone.skip(50)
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


def test_a_finger_that_rests_on_a_half_hides_no_tap_and_a_slap_with_two_counts_once(phone):
    phone.open_chess()
    phone.down("MINUS")
    phone.expect(side="right")
    for moves in ("0,1", "1,2"):
        phone.down("PLUS")
        phone.up("PLUS")
        phone.expect(side="left", moves=moves)
        phone.skip(200)
        phone.down("MINUS", finger=1)
        phone.up("MINUS", finger=1)
        phone.expect(side="right")
    phone.up("MINUS")
    phone.hold("BACK")
    phone.start_a_turn()
    phone.page.evaluate(
        """for (const kind of ["pointerdown", "pointerup"]) for (const pointerId of [8, 9])
               plus.dispatchEvent(new PointerEvent(kind, { bubbles: true, pointerId }))"""
    )
    phone.page.wait_for_timeout(100)
    assert phone.status()["words"] == "1"


def test_a_page_built_in_french_starts_in_french_in_an_english_browser(context, versions, tmp_path):
    assert main(["web", "--language", "FR", "--out", str(tmp_path / "out")]) == 0
    with hosted({}, tmp_path) as address:
        phone = Phone(context, address.replace(FOLDER, "out"))
        phone.expect(screen="home")
        assert "ouvrir" in phone.page.get_by_role("img").get_attribute("aria-label")
        assert phone.button("Sauvegarde").is_visible()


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
    phone.skip(1300)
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
        phone.skip(420 if key == "Space" else 50)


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


def test_upside_down_each_arrow_works_the_half_that_it_points_at(phone):
    phone.change_setting("flip", "on")
    phone.open_chess()
    for key, arrow, name, is_left in (("ArrowLeft", "←", "PLUS", True), ("ArrowRight", "→", "MINUS", False)):
        press_keys(phone, key)
        phone.expect(side="left" if name == "PLUS" else "right")  # the other clock runs
        assert (phone.button(name).bounding_box()["x"] < 100) == is_left
        assert phone.button(name).inner_text() == arrow


def test_after_tab_space_presses_that_button_until_go_is_clicked(new_phone):
    laptop = new_phone(**LAPTOP)
    press_keys(laptop, "Tab", "Tab", "Space")
    laptop.expect(choice="settings")
    assert not laptop.page.get_by_text("Space").is_visible()
    laptop.button("GO").click()
    assert laptop.page.get_by_text("Space").is_visible()
    laptop.expect(screen="settings")
    laptop.skip(420)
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
