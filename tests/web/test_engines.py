"""A short visit in each of the two other engines. Every iPhone runs WebKit."""

import tempfile
from pathlib import Path

import pytest
from selenium.webdriver.common.by import By

from tests.web import engines
from tests.web.phone import FOLDER, SPY_ON_SOUND, hosted

pytestmark = pytest.mark.slow

# In the page itself, because a busy computer could miss the alarm from outside.
LISTEN_FOR_ALARM = """
setInterval(() => {
  const sounding = contexts[0]?.state === "running" && notes.at(-1)?.frequency.value === 3520;
  if (sounding && tabletimer.status().clock === "over") window.heardAlarm = true;
}, 30);
"""


@pytest.fixture(params=[engines.firefox, engines.webkit])
def visitor(request, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")  # or Selenium may download a driver
    # pytest's own folder is too long a path for a socket.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, request.param(Path(home)) as driver:
        yield engines.Visitor(driver)


def test_the_alarm_a_turn_a_reload_a_link_and_back_and_offline(visitor, versions, tmp_path):
    driver = visitor.driver
    with hosted(versions[0], tmp_path) as address:
        (tmp_path / FOLDER / "install").mkdir()
        (tmp_path / FOLDER / "install" / "index.html").write_text("<title>Installer</title>")
        driver.get(address)
        visitor.expect(screen="home")
        driver.execute_script(SPY_ON_SOUND + LISTEN_FOR_ALARM)
        visitor.click("MINUS", "MINUS", "GO", *["MINUS"] * 4, "GO")
        visitor.until("window.heardAlarm")
        visitor.expect(clock="ready")

        visitor.click("BACK")
        visitor.until("document.querySelector('a').offsetWidth")
        driver.find_element(By.LINK_TEXT, "Install on a board").click()
        visitor.until("document.title === 'Installer'")
        driver.back()
        visitor.expect(screen="home", choice="timer")

        visitor.click("PLUS", "PLUS", "PLUS", "GO", "GO", "GO", "GO", "PLUS", "PLUS")
        visitor.expect(screen="pilule.turn", clock="running", words=2)
        visitor.reload()
        visitor.expect(screen="pilule.turn", clock="paused", words=2)
        visitor.click("PLUS")
        driver.get(address + "licences.txt")
        driver.back()
        visitor.expect(screen="pilule.turn", words=3)
    visitor.reload()  # the host is gone
    visitor.expect(screen="pilule.turn", words=3)
    visitor.click("GO")
    visitor.expect(clock="running")
