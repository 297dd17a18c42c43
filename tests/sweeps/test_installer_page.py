"""The installer's page in real Chromium, with Web Serial joined to a stand-in board."""

import re
import shutil
import threading

import pytest
from playwright.sync_api import expect

from boards.build import bundle
from boards.profiles.chips import CHIPS
from boards.profiles.profile import built_in_names, load_profile
from firmware.tabletimer import VERSION
from host_sim import play
from host_sim.cli import main
from host_sim.virtual.flash import LOADER_READ_SIZE, Flash
from host_sim.web.site import listening
from tests.helpers import flash_with
from tests.tools.backups import IN_THE_FILE, ON_THE_BOX, REFUSED, RESTORED, saves_on, unzipped, zipped
from tests.tools.bootloader import ERASED
from tests.tools.conftest import plug_in  # noqa: F401
from tests.tools.loopback import ATTIC, PLAYED_ON_1_1, FromTheFlash, box_of_1_0, box_of_1_2
from tests.tools.serial_chip import WEB_SERIAL, SerialChip
from tests.tools.stock_images import ESP32, image_of, stock_image
from tests.tools.test_installer import installer
from tests.web.conftest import browser, playwright  # noqa: F401

pytestmark = pytest.mark.slow

WATCH_CHOOSER = """
const requestPort = navigator.serial.requestPort.bind(navigator.serial);
navigator.serial.requestPort = () => {
  window.chooser = "open";
  return requestPort().catch((error) => { window.chooser = error.name; throw error; });
};
"""
SAVES = {path: data for path, data in ON_THE_BOX.items() if "bad" not in path}
SLOW = {"timeout": 60_000}


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(root / "cache"))
        assert installer(root / "install", *map(stock_image, CHIPS.values())) == 0
    with listening(root) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/install/"
        server.shutdown()
    shutil.rmtree(root)  # it is 50 MB


@pytest.fixture
def visit(browser, address):  # noqa: F811
    """Every visit must be free of errors, and ask for nothing outside the installer's folder."""
    contexts, faults = [], []

    def open_page(before="", **options):
        contexts.append(browser.new_context(**options))
        contexts[-1].add_init_script(before)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("response", lambda response: response.status < 400 or faults.append(response.url))
        page.on(
            "request",
            lambda request: request.url.startswith((address, "blob:")) or faults.append(request.url),
        )
        page.goto(address)
        expect(page.locator("#board")).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def built(board="esp32-devkit", language="en", games="chess,pilule"):
    return bundle.build(load_profile(board), games=games, language=language)


@pytest.fixture
def plugged(visit, plug_in):  # noqa: F811
    """Opens the page with a board on its cable. Without files, the board's file system is blank."""
    boards = []

    def make(files=None, image=None, kind=ESP32, **options):
        flash = files if isinstance(files, Flash) else flash_with(files or {})
        boards.append(
            SerialChip(plug_in(flash, **options), kind, stock_image(kind) if image is None else image)
        )
        if files is None:
            boards[-1].usb.image.write_bytes(ERASED)
        return visit(f"window.cable = '{boards[-1].address}'; {WEB_SERIAL}"), boards[-1]

    yield make
    for board in boards:
        board.close()


def press(page, name):
    page.get_by_role("button", name=name).click(**SLOW)


def says(page, text):
    """Once it has finished what it is doing."""
    expect(page.get_by_role("progressbar")).to_be_hidden(**SLOW)
    expect(page.get_by_role("status")).to_contain_text(text)


def connect(page, found):
    page.get_by_role("button", name="Connect", exact=True).click()
    says(page, found)


def asks(page, text, answer):
    expect(page.get_by_role("dialog")).to_contain_text(text, **SLOW)
    page.get_by_role("dialog").get_by_role("button", name=answer).click()


def offers(page):
    return page.get_by_role("button").all_inner_texts()


def choose_file(page, data):
    with page.expect_file_chooser() as chooser:
        press(page, "Restore")
    chooser.value.set_files({"name": "games.zip", "mimeType": "application/zip", "buffer": data})


@pytest.mark.sample(1)
def test_french_has_all_the_words_and_the_same_braces(visit):
    words = visit().evaluate("import('./words.js').then(({ WORDS }) => WORDS)")
    for key, english in words["en"].items():
        braces = [set(re.findall(r"{\w+}", text)) - {"{language}"} for text in (english, words["fr"][key])]
        assert braces[0] == braces[1], key


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("locale", "title"), [("fr-CH", "Installer ou mettre"), ("de-DE", "Install or update")]
)
def test_the_browsers_language_is_chosen_at_first(visit, locale, title):
    expect(visit(locale=locale).get_by_role("heading", level=1)).to_contain_text(title)


@pytest.mark.sample(1)
def test_a_box_of_1_2_keeps_its_saves_wiring_and_language_and_is_asked_about_its_owners_game(plugged):
    page, board = plugged(box_of_1_2() | SAVES)
    connect(page, "Table Timer 1.2. Its wiring is: attic.")
    assert offers(page) == [f"Update to {VERSION}", "Back up", "Restore", "Disconnect"]
    press(page, "Update to")
    asks(page, "would remove games of your own: life.", "Cancel")
    says(page, "This box has")
    assert board.usb.flash_now().files() == box_of_1_2() | SAVES
    press(page, "Update to")
    asks(page, "life", "Remove and update")
    page.wait_for_function("document.querySelector('progress').value > 0", **SLOW)
    says(page, "saved games, wiring and language are kept")
    assert (board.usb.flash().files(), board.usb.resets()) == (built(ATTIC, "fr") | SAVES, 1)


def test_a_restore_refuses_bad_files_names_what_it_replaces_and_downloads_that_first(plugged):
    page, board = plugged(built() | ON_THE_BOX)
    connect(page, "This box has")
    too_many = {"no room": (zipped({"saves/big.sav": bytes(2_100_000)}), "don't fit")}
    for data, cause in (REFUSED | too_many).values():
        page.get_by_role("status").evaluate("status => { status.textContent = ''; }")
        choose_file(page, data)
        says(page, cause)
    choose_file(page, zipped(IN_THE_FILE))
    asks(page, "with their earlier games: Chess clock, Score sheet.", "Cancel")
    says(page, "This box has")
    assert saves_on(board.usb) == ON_THE_BOX
    choose_file(page, zipped(IN_THE_FILE))
    with page.expect_download(**SLOW) as started:
        asks(page, "Chess clock", "Restore these games")
    says(page, "The backup is restored")
    assert (unzipped(started.value.path()), board.usb.flash().files()) == (ON_THE_BOX, built() | RESTORED)
    assert main(["restore", str(started.value.path()), "--port", board.usb.port, "--yes"]) == 0
    assert saves_on(board.usb).items() >= ON_THE_BOX.items()


@pytest.mark.sample(1)
def test_connect_opens_the_browsers_own_port_chooser(visit):
    """No test can see the chooser. But Chromium gives a SecurityError if the page may not open it."""
    page = visit(WATCH_CHOOSER)
    press(page, "Connect")
    page.wait_for_timeout(500)
    assert page.evaluate("chooser") in ("open", "NotFoundError")  # the headless shell closes it at once


@pytest.mark.sample(1)
def test_closing_the_chooser_gives_advice(visit):
    page = visit("navigator.serial.requestPort = () => Promise.reject(new DOMException('', 'NotFoundError'))")
    connect(page, "No port was chosen")


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("before", "advice"),
    [("", "Chrome, Edge"), ("Object.defineProperty(window, 'isSecureContext', {value: false})", "https://")],
)
def test_without_web_serial_it_says_why_and_offers_the_file_with_its_command(visit, before, advice):
    page = visit(f"delete Navigator.prototype.serial; {before}")
    page.get_by_label("Board").select_option("heltec-wifi-kit-32-v3")
    expect(page.get_by_text(advice)).to_be_visible()
    expect(page.get_by_role("button", name="Connect")).to_be_hidden()
    with page.expect_download() as started:
        page.get_by_role("link", name=".bin").click()
    name = started.value.suggested_filename
    assert (
        name == "tabletimer-heltec-wifi-kit-32-v3-en.bin" and started.value.path().stat().st_size == 0x400000
    )
    command = page.get_by_text("esptool --chip esp32s3")
    expect(command).to_be_visible()
    expect(command).to_contain_text(f"write-flash --erase-all 0 {name}")


@pytest.mark.sample(1)
def test_each_board_and_language_gets_its_own_parts_wiring_and_image(visit, address):
    page = visit()
    assert page.get_by_label("Board").input_value() == "esp32-devkit"
    for profile in map(load_profile, built_in_names()):
        page.locator("#language").select_option(label="English")
        page.get_by_label("Board").select_option(label=profile.title)
        pins = page.locator("#pins").inner_text()
        wired = {pin for key, pin in profile.pins.items() if key.startswith(("buttons", "buzzer"))}
        wired |= set() if profile.display_built_in else set(profile.section("display").values())
        assert set(map(int, re.findall(r"GPIO (\d+)", pins))) == wired
        assert f"GO button\tGPIO {profile.pins['buttons.go']} and GND" in pins
        text = page.locator("main").inner_text()
        assert "passive piezo buzzer" in text and ("set to I2C" in text) != profile.display_built_in
        for warning in ("plugs into the board's battery socket", "polarity", "unprotected cell"):
            assert (warning in text) == bool(profile.battery_ratio)
        has_breadboard = profile.name in ("esp32-devkit", "esp32-devkit-sh1106")
        assert ("6\torange\tBoard pin 32\tj35\tGO button" in text) == has_breadboard
        pictures = page.get_by_role("img").all()
        assert len(pictures) == 1 + has_breadboard
        for picture in pictures:
            assert f"/{profile.name}/" in picture.evaluate("image => image.decode().then(() => image.src)")
        for language in ("en", "fr"):
            page.locator("#language").select_option(language)
            image = page.request.get(address + page.locator("#download").get_attribute("href")).body()
            assert image[profile.chip.image_offset :].startswith(stock_image(profile.chip)[:500])
            assert Flash.from_image(image[0x200000:]).files() == built(profile.name, language)
        english = r"\b(the|and|with|button|ground|black|near)\b|part\.|undefined"
        assert not re.search(english, page.locator("main").inner_text())


@pytest.mark.sample(1)
@pytest.mark.parametrize("storage", ["works", "is refused"])
def test_the_board_and_the_language_outlast_a_reload_and_back(visit, address, storage):
    refuse = "Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })"
    page = visit(refuse * (storage == "is refused"))
    assert page.get_by_role("link", name="Back to the timer").get_attribute("href") == "../"
    page.get_by_label("Board").select_option("lolin-d32")
    page.get_by_label("Language").select_option("fr")
    returns = [page.reload, lambda: (page.goto(address + "licences.txt"), page.go_back())]
    for come_back in returns + [lambda: page.goto(address)] * (storage == "works"):
        come_back()
        expect(page.get_by_label("Carte")).to_have_value("lolin-d32")
        expect(page.get_by_label("Langue")).to_have_value("fr")
        assert page.locator("#download").get_attribute("href").endswith("lolin-d32-fr.bin")


def test_a_box_of_1_1_is_backed_up_whole_and_updated(plugged):
    before = Flash.from_image(PLAYED_ON_1_1).files(LOADER_READ_SIZE)
    saves = {path: data for path, data in before.items() if path.startswith("saves/")}
    page, board = plugged(Flash.from_image(PLAYED_ON_1_1))
    connect(page, 'Table Timer 1.1. Its wiring is: ESP32 DevKit with a 0.96" OLED.')
    with page.expect_download(**SLOW) as started:
        press(page, "Back up")
    says(page, "It holds: Chess clock, Docteur Pilule, Score sheet.")
    assert unzipped(started.value.path()) == saves
    choose_file(page, zipped(IN_THE_FILE))
    says(page, "Update the box first")
    press(page, "Update to")
    says(page, "are kept")
    assert board.usb.flash().files(LOADER_READ_SIZE) == built() | saves


def test_a_pulled_cable_leaves_a_box_that_plays_and_another_update_finishes(plugged, new_board):
    page, board = plugged(box_of_1_0())
    board.usb.unplug_after_bytes = 40_000
    connect(page, "Table Timer 1.0")
    press(page, "Update to")
    says(page, "The connection was lost")
    assert board.usb.flash().files().items() >= box_of_1_0().items()
    board.usb.unplug_after_bytes = None
    connect(page, "Table Timer 1.0")
    press(page, "Update to")
    says(page, "are kept")
    assert board.usb.flash().files().keys() - built().keys() == saves_on(board.usb).keys()
    play(new_board(runtime=FromTheFlash, flash=board.usb.flash()), "expect screen=pilule.turn spaces=7,0")


def test_a_file_that_arrives_damaged_replaces_nothing(plugged):
    old = built() | {"main.py": built()["main.py"] + b"\n"}
    page, board = plugged(old)
    connect(page, "This box has")
    page.evaluate("() => { const real = btoa; btoa = (text) => real(text.replace('loader', 'leader')); }")
    press(page, "Update to")
    says(page, "main.py arrived damaged")
    assert board.usb.flash().files() == old


@pytest.mark.parametrize("woken_by", ["GO", "the reset circuit"])
def test_a_sleeping_box_is_woken_and_never_taken_for_blank(plugged, woken_by):
    page, board = plugged(built() | SAVES)
    board.state, board.has_reset_circuit = "asleep", woken_by != "GO"
    press(page, "Connect")
    expect(page.get_by_role("status")).to_contain_text("If the box is asleep, press GO", **SLOW)
    if woken_by == "GO":
        board.state = "running"
    says(page, f"This box has Table Timer {VERSION}")
    assert not any("rase" in offer or "Install" in offer for offer in offers(page))


def test_a_silent_board_with_files_is_erased_only_on_purpose(plugged):
    page, board = plugged(SAVES, image_of(b"Hello from Arduino"))
    connect(page, "has files, which may be saved games")
    assert offers(page) == ["Connect"]
    page.get_by_text("Other choices", exact=True).click()
    press(page, "Erase everything")
    asks(page, "saved games will be lost", "Cancel")
    says(page, "has files")
    assert board.erases == 0


def test_a_box_with_a_save_that_cannot_be_read_can_still_be_erased_on_purpose(plugged):
    save = b"1" * 4096 + b"2" * 1000
    image = flash_with(built() | {"saves/chess.sav": save}).image()
    second_block = image.index(b"2" * 1000) - 4
    # Its first four bytes point to the block before it.
    page, _ = plugged(Flash.from_image(image[:second_block] + b"\xee" * 4 + image[second_block + 4 :]))
    connect(page, "This box has")
    page.get_by_text("Other choices", exact=True).click()
    press(page, "Erase everything")
    asks(page, "saved games will be lost", "Cancel")


def test_a_blank_board_gets_the_image_that_the_button_names_and_is_then_a_box(plugged):
    kind = CHIPS["esp32c3"]
    page, board = plugged(image=b"", kind=kind, machine="ESP32C3 module with ESP32C3")
    connect(page, "This ESP32-C3 is blank")
    press(page, 'Install for ESP32 DevKit with a 0.96" OLED, in English')
    says(page, "This board has an ESP32-C3, but the board that you chose in step 1 has an ESP32.")
    page.get_by_label("Board").select_option("esp32-c3-supermini")
    page.get_by_label("Language").select_option("fr")
    press(page, 'Installer pour ESP32-C3 SuperMini avec un écran de 0,96", en français')
    says(page, "est installé")
    assert (board.erases, board.usb.flash().files()) == (1, built("esp32-c3-supermini", "fr"))
    page.get_by_label("Langue").select_option("en")
    page.get_by_label("Board").select_option("esp32-devkit")
    connect(page, "Its wiring is: ESP32-C3 SuperMini")
    press(page, "Update to")
    says(page, "are kept")
    assert board.usb.flash().files() == built("esp32-c3-supermini", "fr")


def test_a_micropython_that_is_too_old_is_not_updated_and_an_erase_downloads_the_saves_and_checks_its_work(
    plugged,
):
    too_old = """
class Sys:
    class implementation:
        name, version = "micropython", (1, 22, 2, "")
    def __getattr__(self, name, real=sys):
        return getattr(real, name)
sys.modules["sys"] = Sys()
"""
    page, board = plugged(built() | SAVES, extra=too_old)
    board.loses_a_bit = True
    connect(page, "has MicroPython 1.22.2, but Table Timer needs MicroPython 1.27 or later")
    assert offers(page) == ["Back up", "Disconnect"]
    page.get_by_text("Other choices", exact=True).click()
    press(page, "Erase everything")
    with page.expect_download(**SLOW) as started:
        asks(page, "A backup of the saved games is downloaded first", "Erase and install")
    says(page, "The installation did not finish (MD5")
    assert unzipped(started.value.path()) == SAVES


def test_a_board_with_micropython_gets_the_program_beside_its_own_files(plugged):
    theirs = {"main.py": b"print('mine')", "boot.py": b"import no_such_module", "notes.txt": b"!"}
    page, board = plugged(theirs)
    connect(page, "but no Table Timer")
    page.get_by_label("Board").select_option("lolin-d32")
    press(page, "Install for Lolin D32")
    asks(page, "kept as boot.py.bak", "Go on")
    asks(page, "kept as main.py.bak", "Go on")
    says(page, "is installed")
    kept = {"main.py.bak": theirs["main.py"], "boot.py.bak": theirs["boot.py"], "notes.txt": b"!"}
    assert (board.erases, board.usb.flash().files()) == (0, built("lolin-d32") | kept)


@pytest.mark.parametrize("wiring", ["wrong", "unreadable"])
def test_another_wiring_goes_on_a_box_only_after_a_question_that_names_it(plugged, wiring):
    old = built("lolin-d32", "fr")
    if wiring == "unreadable":
        old[bundle.PROGRAM] = old[bundle.PROGRAM].replace(b'"go": 32', b'"go": 33')
    page, board = plugged(old | SAVES)
    page.get_by_label("Board").select_option("esp32-devkit-sh1106")
    connect(page, "Lolin D32" if wiring == "wrong" else "the program is damaged")
    page.get_by_text("Other choices", exact=True).click()
    press(page, "change the wiring" if wiring == "wrong" else "Update to")
    asks(page, re.compile("(Lolin D32|can't be read).* DevKit with a 1.3\" OLED"), "Use this wiring")
    says(page, "with the wiring that you chose")
    assert board.usb.flash().files() == built("esp32-devkit-sh1106", "fr") | SAVES
