"""Where things are on the screen, and how the settings change the page."""

import itertools

import pytest
from PIL import ImageStat

from tests.web.phone import BUTTONS, LANDSCAPE, LAPTOP, SHARP, STORAGE_IS_FULL, Phone

pytestmark = pytest.mark.slow

SIZES = [(320, 480), (320, 568), (390, 844), (568, 320), (844, 390), (768, 1024), (1920, 1080)]


def check_layout(phone, width, height, *others):
    """The display is crisp. The buttons are big, on screen, and clear of each other and of `others`."""
    phone.page.set_viewport_size({"width": width, "height": height})
    phone.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    boxes = [part.bounding_box() for part in (*map(phone.button, BUTTONS), *others)]
    for box in boxes:
        assert min(box["width"], box["height"]) >= 44
        assert 0 <= box["x"] <= width - box["width"] and 0 <= box["y"] <= height - box["height"]
    for one, other in itertools.combinations(boxes, 2):
        assert any(
            one[at] + one[length] <= other[at] or other[at] + other[length] <= one[at]
            for at, length in (("x", "width"), ("y", "height"))
        )
    zoom = display_box(phone)["width"] * SHARP["device_scale_factor"] / 128
    assert zoom == pytest.approx(round(zoom), abs=0.01)


def display_box(phone):
    return phone.page.get_by_role("img").first.bounding_box()


def test_the_display_is_crisp_and_the_buttons_big_at_any_size(new_phone):
    phone = new_phone(**SHARP)
    for width, height in SIZES:
        check_layout(phone, width, height, phone.page.locator("canvas"))
        assert display_box(phone)["width"] >= 0.5 * width


def test_a_banner_covers_no_button_and_can_be_dismissed(new_phone):
    phone = new_phone(STORAGE_IS_FULL, **SHARP)
    banner = phone.page.get_by_role("alert")
    for width, height in SIZES:
        check_layout(phone, width, height, banner, phone.page.locator("canvas"))
    phone.button("Dismiss").tap()
    phone.choose("timer", 25)
    assert banner.count() == 0


def test_in_chess_plus_and_minus_are_the_halves_of_the_screen(new_phone):
    phone = new_phone(**SHARP)
    phone.open_chess()
    for width, height in SIZES:
        check_layout(phone, width, height)
        assert display_box(phone)["width"] >= 0.4 * width
        for name in ("MINUS", "PLUS"):
            box = phone.button(name).bounding_box()
            assert box["width"] * box["height"] > 0.3 * width * height


@pytest.mark.parametrize(("flip", "size"), [("off", {}), ("on", LANDSCAPE)])
def test_each_chess_player_slaps_the_half_that_shows_their_clock(new_phone, flip, size):
    phone = new_phone(**size)
    phone.change_setting("flip", flip)
    phone.open_chess()
    phone.tap("GO")
    display = display_box(phone)
    on_the_clock, below_it = 0.5, 1.2
    for moves, down in (("1,0", on_the_clock), ("1,1", on_the_clock), ("2,1", below_it), ("2,2", below_it)):
        left, right = (ImageStat.Stat(phone.picture().crop((x, 0, x + 64, 64))).mean for x in (0, 64))
        across = 0.25 if left > right else 0.75  # the clock that runs is lit
        phone.page.touchscreen.tap(
            display["x"] + across * display["width"], display["y"] + down * display["height"]
        )
        phone.expect(moves=moves)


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
