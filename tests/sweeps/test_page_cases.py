"""The playing page at many sizes, and its tests that have several cases."""

# ruff: noqa: F811 (the tests name the fixtures that are imported)

import itertools
import os
import time

import pytest
from PIL import ImageStat

from boards.build.bundle import PROGRAM
from host_sim import play
from tests.web.conftest import address, browser, context, folder, new_phone, playwright, versions  # noqa: F401
from tests.web.engines import firefox, visit
from tests.web.phone import BUTTONS, LANDSCAPE, SHARP, STORAGE_IS_FULL, Phone

pytestmark = pytest.mark.slow

SIZES = [(320, 480), (320, 568), (390, 844), (568, 320), (844, 390), (768, 1024), (1920, 1080)]


@pytest.fixture
def sizes(sweeping):
    return SIZES if sweeping else [(320, 480), (844, 390)]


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


@pytest.mark.sample(1)
def test_the_display_is_crisp_and_the_buttons_big_at_any_size(new_phone, sizes):
    phone = new_phone(**SHARP)
    for width, height in sizes:
        check_layout(phone, width, height, phone.page.locator("canvas"))
        assert display_box(phone)["width"] >= 0.5 * width


@pytest.mark.sample(1)
def test_a_banner_covers_no_button_and_can_be_dismissed(new_phone, sizes):
    phone = new_phone(STORAGE_IS_FULL, **SHARP)
    banner = phone.page.get_by_role("alert")
    for width, height in sizes:
        check_layout(phone, width, height, banner, phone.page.locator("canvas"))
    phone.button("Dismiss").tap()
    phone.choose("timer", 25)
    assert phone.page.get_by_text("won't keep your games").count() == 0


@pytest.mark.sample(1)
def test_in_chess_plus_and_minus_are_the_halves_of_the_screen(new_phone, sizes):
    phone = new_phone(**SHARP)
    phone.open_chess()
    for width, height in sizes:
        check_layout(phone, width, height)
        assert display_box(phone)["width"] >= 0.4 * width
        for name in ("MINUS", "PLUS"):
            box = phone.button(name).bounding_box()
            assert box["width"] * box["height"] > 0.3 * width * height


@pytest.mark.sample(1)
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


@pytest.mark.sample(1)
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


@pytest.mark.sample(1)
@pytest.mark.parametrize("name", [PROGRAM, "micropython.wasm", "sound.js"])
def test_a_first_visit_during_an_upload_says_so_and_the_next_works(context, address, folder, versions, name):
    (folder / name).write_bytes(versions[0][name][:1000])
    phone = Phone(context, address)
    phone.page.get_by_text("could not start").wait_for()
    (folder / name).write_bytes(versions[0][name])
    # This host tells versions of a file apart by the whole second in which they were written.
    os.utime(folder / name, (time.time() + 2,) * 2)
    phone.page.reload()
    phone.expect(screen="home")
    phone.until_installed()


def test_a_visit_in_firefox(versions, tmp_path):
    visit(firefox, versions[0], tmp_path)
