"""Loading, installing, and new versions on the host."""

# ruff: noqa: F811 (the tests name the fixtures that are imported)

import zipfile

import pytest

from boards.build.bundle import PROGRAM
from host_sim.web import site
from host_sim.web.runtime import runtime_files
from tests.helpers import ROOT, need
from tests.web.conftest import address, browser, context, folder, new_phone, phone, playwright, versions  # noqa: F401
from tests.web.phone import FOLDER, PHONE, QUIET, Phone, find_browser, hosted

# What `tabletimer web --games pilule,chess` wrote in release 1.1, less MicroPython itself.
PAGE_1_1 = ROOT / "tests" / "web" / "page-1.1.zip"


def assert_starts_offline(phone, **wanted):
    phone.context.set_offline(True)
    phone.page.reload()
    phone.expect(**wanted)
    phone.context.set_offline(False)


@pytest.mark.sample(1)
def test_it_can_be_installed_and_asks_nothing_of_another_host(playwright, address):
    path = need(find_browser(), "install Chromium to test the page")  # the headless shell installs nothing
    with playwright.chromium.launch(executable_path=path, args=QUIET) as browser:
        context, asked = browser.new_context(**PHONE), []
        context.on("request", lambda request: asked.append(request.url))
        phone = Phone(context, address)
        phone.expect(screen="home")
        phone.until_installed()
        found = context.new_cdp_session(phone.page).send("Page.getInstallabilityErrors")
    assert asked and all(url.startswith(address) for url in asked)
    assert {fault["errorId"] for fault in found["installabilityErrors"]} <= {"in-incognito"}


def test_it_says_that_it_is_loading(context, address):
    page, held = context.new_page(), []
    page.route("**/program.bin", lambda route: held.append(route))
    page.goto(address)
    while not held:
        page.wait_for_timeout(50)
    assert page.get_by_role("alert").inner_text() == "Loading…"
    held[0].continue_()
    page.get_by_role("alert").wait_for(state="hidden")


@pytest.mark.sample(1)
def test_opened_as_a_file_it_says_what_to_do(context, folder):
    page = context.new_page()
    page.goto((folder / "index.html").as_uri())
    assert "Put this folder on a web server" in page.get_by_role("alert").inner_text()


@pytest.mark.sample(1)
def test_the_old_version_stays_until_the_new_one_is_whole(phone, folder, versions):
    old, new = versions
    phone.until_installed()
    for unfinished in (old[PROGRAM], new[PROGRAM][:-100], new["index.html"]):
        site.write_site(new | {PROGRAM: unfinished}, folder)
        assert not phone.look_for_update()
        phone.page.reload()
        phone.expect(screen="home", choice="gribouille")
    phone.page.evaluate("window.oldVersion = true")
    site.write_site(new, folder)
    # A look that began before the upload ended may still be failing, so the page is shown more than once.
    phone.page.wait_for_function(
        "!window.oldVersion || !document.dispatchEvent(new Event('visibilitychange'))", polling=500
    )
    assert_starts_offline(phone, screen="home")
    phone.select("settings")
    phone.tap("PLUS")
    phone.expect(choice="chess")  # the first of the new version's games


def test_a_cache_that_the_browser_emptied_is_filled_again(phone):
    phone.until_installed()
    phone.page.evaluate("async () => { for (const name of await caches.keys()) await caches.delete(name); }")
    phone.page.reload()
    phone.expect(screen="home")
    assert_starts_offline(phone, screen="home")


def test_an_update_waits_for_the_game_and_keeps_the_selection_on_home(phone, folder, versions):
    phone.until_installed()
    phone.start_a_turn()
    phone.page.evaluate("window.firstLoad = true")
    site.write_site(versions[1], folder)
    assert phone.look_for_update()
    phone.skip(4000)
    phone.page.wait_for_timeout(500)
    assert phone.page.evaluate("window.firstLoad")
    with phone.page.expect_event("load"):
        phone.down("BACK")
        phone.expect(screen="home")
        phone.up("BACK")
        phone.select("settings")
    phone.expect(screen="home", choice="settings")
    phone.tap("PLUS")
    phone.expect(choice="chess")
    phone.choose("pilule", "continue")
    phone.expect(team=1, clock="paused")


def test_a_tab_that_waited_through_an_update_does_not_play_with_the_old_version(
    phone, address, folder, versions
):
    phone.until_installed()
    second = Phone(phone.context, address)
    second.button("Play here").wait_for()
    with phone.page.expect_event("load"):
        site.write_site(versions[1], folder)
        phone.set_hidden(False)
    phone.expect(screen="home")
    second.button("Play here").click()
    second.expect(screen="home")
    second.select("settings")
    second.tap("PLUS")
    second.expect(choice="chess")  # the first of the new version's games


@pytest.mark.sample(1)
def test_an_installed_page_of_release_1_1_updates_itself_and_keeps_its_games(context, versions, tmp_path):
    with zipfile.ZipFile(PAGE_1_1) as archive:
        files = {name: archive.read(name) for name in archive.namelist()} | runtime_files()
    with hosted(files, tmp_path) as address:
        phone = Phone(context, address)
        phone.expect(screen="home", choice="pilule")
        phone.until_installed()
        phone.change_setting("language", "fr")
        phone.open_chess()
        phone.tap("PLUS", "MINUS")
        phone.hold("BACK")
        phone.start_a_turn()
        phone.tap("PLUS", "PLUS")
        site.write_site(versions[0], tmp_path / FOLDER)
        assert phone.look_for_update()
        with phone.page.expect_event("load"):
            phone.hold("BACK")
        phone.expect(screen="home")
    assert_starts_offline(phone, screen="home", choice="pilule")
    assert phone.page.get_attribute("html", "lang") == "fr"
    phone.choose("pilule", "continue")
    phone.expect(screen="pilule.turn", clock="paused", words=2)
    phone.hold("BACK")
    phone.select("teams")  # which the old page lacked
    phone.choose("chess", "continue")
    phone.expect(screen="chess.play", moves="1,0")


def test_the_installer_is_one_tap_away_if_it_is_there_and_is_never_cached(phone, folder):
    link = phone.page.get_by_role("link", name="Install on a box")
    phone.until_installed()
    phone.tap("PLUS", "GO", "BACK")
    assert link.count() == 0
    (folder / "install").mkdir()
    (folder / "install" / "index.html").write_text("<title>Installer</title>")
    phone.page.reload()
    with phone.page.expect_response("**/install/") as answer:
        link.tap()
    phone.page.wait_for_url("**/install/")  # Chromium can hang if it is closed on the way there
    assert answer.value.ok and not answer.value.from_service_worker
