"""`tabletimer installer`, and its page in real Chromium as far as the port chooser and the manifest."""

import json
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from boards.build import bundle
from boards.profiles.chips import CHIPS
from boards.profiles.profile import built_in_names, load_profile
from host_sim.cli import main
from host_sim.virtual.flash import Flash
from host_sim.web.site import listening
from tests.helpers import need
from tests.tools.stock_images import stock_image
from tests.web.phone import QUIET, find_browser

pytestmark = pytest.mark.slow

WATCH_CHOOSER = """
const requestPort = navigator.serial.requestPort.bind(navigator.serial);
navigator.serial.requestPort = () => {
  window.chooser = "open";
  return requestPort().catch((error) => { window.chooser = error.name; throw error; });
};
"""
# What the chooser gives for a port on which nothing answers.
SILENT_PORT = """
navigator.serial.requestPort = async () => Object.assign(new EventTarget(), {
  readable: new ReadableStream(),
  writable: new WritableStream(),
  open: async () => {},
  close: async () => {},
  getInfo: () => ({}),
});
"""


def installer(folder, *images):
    need(shutil.which("npm"), "install Node.js to test the installer")
    options = []
    for number, image in enumerate(images):
        path = folder.with_name(f"micropython-{number}.bin")
        path.write_bytes(image)
        options += ["--image", str(path)]
    return main(["installer", "--out", str(folder), "--games", "chess", *options])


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


@pytest.fixture(scope="module")
def browser():
    path = need(find_browser(), "install Chromium to test the installer")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser, address):
    """Every visit must be free of errors, and ask for nothing outside the installer's folder."""
    contexts, faults = [], []

    def open_page(before="", **options):
        contexts.append(browser.new_context(**options))
        contexts[-1].add_init_script(before)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("response", lambda response: response.ok or faults.append(response.url))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        page.goto(address)
        expect(page.get_by_label("Board")).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def test_each_board_and_language_gets_its_own_wiring_and_image(visit, address):
    page = visit()
    assert page.get_by_label("Board").input_value() == "esp32-devkit"
    families = {"esp32": "ESP32", "esp32s3": "ESP32-S3", "esp32c3": "ESP32-C3"}  # as esptool-js names them
    for profile in map(load_profile, built_in_names()):
        page.get_by_label("Board").select_option(label=profile.title)
        expect(page.get_by_role("row", name="GO button")).to_contain_text(
            f"GPIO {profile.pins['buttons.go']} "
        )
        pictures = page.get_by_role("img").all()
        assert len(pictures) == 1 + (profile.name in ("esp32-devkit", "esp32-devkit-sh1106"))
        for picture in pictures:
            assert f"/{profile.name}/" in picture.evaluate("image => image.decode().then(() => image.src)")
        for language, name in (("en", "English"), ("fr", "Français")):
            page.get_by_label("Language").select_option(label=name)
            manifest = address + page.locator("esp-web-install-button").get_attribute("manifest")
            (build,) = page.request.get(manifest).json()["builds"]
            (part,) = build["parts"]
            assert (build["chipFamily"], part["offset"]) == (families[profile.chip.name], 0)
            image = page.request.get(f"{manifest.rpartition('/')[0]}/{part['path']}").body()
            assert image[profile.chip.image_offset :].startswith(stock_image(profile.chip)[:500])
            wanted = bundle.build(profile, games="chess", language=language)
            assert Flash.from_image(image[0x200000:]).files() == wanted


@pytest.mark.parametrize(("locale", "language"), [("fr-CH", "fr"), ("de-DE", "en")])
def test_the_browsers_language_is_chosen_at_first(visit, locale, language):
    assert visit(locale=locale).get_by_label("Language").input_value() == language


def test_above_the_button_it_says_that_saves_are_erased_and_how_to_keep_them(visit):
    page = visit()
    page.get_by_label("Board").select_option("lolin-d32")
    note = page.get_by_role("note")
    expect(note).to_contain_text("erases everything on the board, including saved games")
    expect(note).to_contain_text("make flash BOARD=lolin-d32")
    assert note.bounding_box()["y"] < page.get_by_role("button", name="Install").bounding_box()["y"]


def test_install_opens_the_browsers_own_port_chooser(visit):
    """No test can see the chooser. But Chromium refuses at once if the page may not open it."""
    page = visit(WATCH_CHOOSER)
    page.get_by_role("button", name="Install").click()
    page.wait_for_timeout(500)
    assert page.evaluate("chooser") == "open"


def test_closing_the_chooser_gives_advice(visit):
    page = visit("navigator.serial.requestPort = () => Promise.reject(new DOMException('', 'NotFoundError'))")
    page.get_by_role("button", name="Install").click()
    expect(page.get_by_text("No port selected")).to_be_visible()


def test_with_a_port_it_loads_the_chosen_manifest_and_asks_before_erasing(visit, address):
    page = visit(SILENT_PORT)
    page.get_by_label("Board").select_option("esp32-c3-supermini")
    page.get_by_label("Language").select_option("fr")
    with page.expect_response(address + "boards/esp32-c3-supermini/manifest-fr.json"):
        page.get_by_role("button", name="Install").click()
    dialog = page.locator("ewt-install-dialog")
    dialog.get_by_text("Install Table Timer").click()
    expect(dialog.get_by_text("All data on the device will be erased")).to_be_visible()


@pytest.mark.parametrize(
    ("before", "advice"),
    [("", "Chrome, Edge"), ("Object.defineProperty(window, 'isSecureContext', {value: false})", "https://")],
)
def test_without_web_serial_it_says_why_and_offers_the_file_with_its_command(visit, before, advice):
    page = visit(f"delete Navigator.prototype.serial; {before}")
    page.get_by_label("Board").select_option("heltec-wifi-kit-32-v3")
    expect(page.get_by_text(advice)).to_be_visible()
    expect(page.get_by_role("button", name="Install")).to_be_hidden()
    with page.expect_download() as started:
        page.get_by_role("link", name=".bin").click()
    name = started.value.suggested_filename
    assert (
        name == "tabletimer-heltec-wifi-kit-32-v3-en.bin" and started.value.path().stat().st_size == 0x400000
    )
    command = page.get_by_text("esptool --chip esp32s3")
    expect(command).to_be_visible()
    expect(command).to_contain_text(f"write-flash --erase-all 0 {name}")


def test_a_board_whose_image_cannot_be_had_is_left_out_with_a_message(site, tmp_path, capsys):
    for _ in range(2):  # an earlier installer may be written over
        assert installer(tmp_path / "out", stock_image(CHIPS["esp32c3"])) == 0
    assert "leaves out heltec-wifi-kit-32-v3: can't download" in capsys.readouterr().err
    offered = {board["name"] for board in json.loads((tmp_path / "out/choices.json").read_text())["boards"]}
    assert offered == set(built_in_names()) - {"heltec-wifi-kit-32-v3"}


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ([], "no MicroPython image for any board"),
        ([stock_image()[:-500]], "cut short or damaged"),
        ([b"<html>"], "not a MicroPython image for any of these chips"),
        ([stock_image(), stock_image()], "both for the ESP32"),
    ],
    ids=["none", "damaged", "a web page", "two for a chip"],
)
def test_bad_images_are_refused_and_nothing_is_written(site, tmp_path, capsys, given, said):
    shutil.rmtree(site)
    assert installer(tmp_path / "out", *given) == 2
    assert said in capsys.readouterr().err and not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["index.html", "style.css"])
def test_a_folder_with_other_files_is_left_alone(site, tmp_path, name):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / name).write_text("mine")
    assert installer(tmp_path / "out") == 2
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["mine"]
