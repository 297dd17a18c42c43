"""Where things are on the screen, and how the settings change the page."""

import pytest

from tests.web.phone import LAPTOP, Phone

pytestmark = pytest.mark.slow


def test_a_double_tap_on_the_last_question_does_not_start_the_chess_clock(phone):
    phone.choose("chess", 300, "same", "increment", 0)
    # From inside the page, so that the two taps are close however busy the computer is.
    hit = phone.page.evaluate(
        """() => {
            const { x, y, height } = go.getBoundingClientRect();
            const touch = { bubbles: true, clientX: x + 30, clientY: y + height / 2 };
            const [first, second] = [0, 1].map(() => new PointerEvent("pointerdown", touch));
            go.dispatchEvent(first);
            go.dispatchEvent(new PointerEvent("pointerup", touch));
            const button = document.elementFromPoint(touch.clientX, touch.clientY).closest("button");
            button.dispatchEvent(second);
            return button.ariaLabel;
        }"""
    )
    assert hit == "MINUS"
    assert phone.status()["clock"] == "ready"


def test_keys_are_shown_where_there_is_a_keyboard(phone, new_phone):
    assert new_phone(**LAPTOP).page.get_by_text("Space").is_visible()
    assert not phone.page.get_by_text("Space").is_visible()
    phone.page.keyboard.press("ArrowDown")
    assert phone.page.get_by_text("Space").is_visible()


def test_the_page_follows_the_settings_for_brightness_and_language(phone, address):
    bright = phone.picture().getextrema()[1]
    phone.change_setting("brightness", "low")
    assert phone.picture().getextrema()[1] < 0.7 * bright
    phone.choose("settings", "language", "fr")
    assert phone.page.get_attribute("html", "lang") == "fr"
    assert "(sélectionné)" in phone.page.get_by_role("img").get_attribute("aria-label")
    second = Phone(phone.context, address)
    second.button("Jouer ici").wait_for()
    assert second.page.get_attribute("html", "lang") == "fr"
