import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.helpers import need
from tests.web.phone import FOLDER, PHONE, QUIET, Phone, find_browser, hosted, page_files


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright):
    """Chromium's headless shell has no windows to draw, so it takes half the time."""
    path = shutil.which("chromium-headless-shell") or need(
        find_browser(), "install Chromium to test the page"
    )
    with playwright.chromium.launch(executable_path=path, args=QUIET) as launched:
        yield launched


@pytest.fixture(scope="session")
def versions():
    """The page's files, and those of a later version."""
    need(shutil.which("npm"), "install Node.js to test the page")
    return page_files(), page_files("chess,pilule")


@pytest.fixture
def address(versions, tmp_path):
    with hosted(versions[0], tmp_path) as found:
        yield found


@pytest.fixture
def folder(address, tmp_path):
    return tmp_path / FOLDER


@pytest.fixture
def context(browser):
    with browser.new_context(**PHONE) as context:
        yield context


@pytest.fixture
def new_phone(browser, address):
    contexts = []

    def make(before="", **options):
        """`before` is a script that runs before the page's own."""
        contexts.append(browser.new_context(**PHONE | options))
        contexts[-1].add_init_script(before)
        phone = Phone(contexts[-1], address)
        phone.expect(screen="home")
        return phone

    yield make
    for context in contexts:
        context.close()


@pytest.fixture
def phone(new_phone):
    phone = new_phone()
    yield phone
    assert phone.errors == []
