"""The page in Firefox and in WebKit, through Selenium, played with the mouse."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from unittest import mock

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.helpers import need
from tests.web.phone import FOLDER, SPY_ON_SOUND, hosted

_PATIENCE_S = 60
_OLD_SAVES = Path(__file__).parents[1] / "saves" / "3"
# In the page itself, because a busy computer could miss the alarm from outside.
_LISTEN_FOR_ALARM = """
setInterval(() => {
  const sounding = contexts[0]?.state === "running" && notes.at(-1)?.frequency.value === 3520;
  if (sounding && tabletimer.status().clock === "over") window.heardAlarm = true;
}, 30);
"""


def _program(name, advice):
    # .ci/run installs geckodriver here.
    path = os.pathsep.join([os.environ["PATH"], str(Path(sys.prefix, name, "bin"))])
    return need(shutil.which(name, path=path), advice)


@contextlib.contextmanager
def _running(command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def _sound_server(home):
    """Without somewhere to play sound, a browser never starts it. Yields the environment for the browser."""
    pulseaudio = _program("pulseaudio", "install pulseaudio to test the page in Firefox and WebKit")
    socket = home / "sound"
    environment = os.environ | {
        "HOME": str(home),
        "XDG_RUNTIME_DIR": str(home),
        "PULSE_SERVER": f"unix:{socket}",
    }
    modules = [
        "--load=module-null-sink",
        f"--load=module-native-protocol-unix auth-anonymous=1 socket={socket}",
    ]
    with _running(
        [pulseaudio, "-n", "--exit-idle-time=-1", "--use-pid-file=no", *modules], env=environment
    ) as server:
        while not socket.exists():
            assert server.poll() is None, "pulseaudio stopped"
            time.sleep(0.05)
        yield environment


@contextlib.contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = need(
        shutil.which("firefox-esr") or shutil.which("firefox"), "install Firefox to test the page in it"
    )
    options.add_argument("--headless")
    geckodriver = _program("geckodriver", "install geckodriver to test the page in Firefox")
    with (
        _sound_server(home) as environment,
        webdriver.Firefox(options, webdriver.FirefoxService(geckodriver, env=environment)) as driver,
    ):
        yield driver


@contextlib.contextmanager
def webkit(home):
    webkit_driver = _program("WebKitWebDriver", "install webkit2gtk-driver to test the page in WebKit")
    xvfb = _program("Xvfb", "install xvfb to test the page in WebKit")
    with (
        _sound_server(home) as environment,
        _running([xvfb, "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as screen,
    ):
        environment |= {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(webkit_driver, env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


class Visitor:
    def __init__(self, driver):
        self.driver = driver

    def until(self, expression):
        WebDriverWait(self.driver, _PATIENCE_S, 0.05).until(
            lambda driver: driver.execute_script(f"return {expression}"), expression
        )

    def status(self):
        return self.driver.execute_script("return window.tabletimer?.status() ?? {}")

    def expect(self, **wanted):
        pairs = {key: str(value) for key, value in wanted.items()}.items()
        WebDriverWait(self.driver, _PATIENCE_S, 0.05).until(
            lambda _: pairs <= self.status().items(), f"expected {wanted}, began with {self.status()}"
        )

    def reload(self):
        """As the browser's button does. Firefox's driver would go around the service worker."""
        self.driver.execute_script("window.oldPage = true; setTimeout(() => location.reload())")
        self.until("!window.oldPage")

    def click(self, *buttons):
        for name in buttons:
            self.driver.find_element(By.CSS_SELECTOR, f"[aria-label={name}]").click()
            time.sleep(0.45 if name == "GO" else 0.08)


def visit(engine, files, root):
    """The alarm, a turn, a reload, a link and Back, a restore, and offline."""
    with (
        mock.patch.dict(os.environ, SE_OFFLINE="true"),  # or Selenium may download a driver
        # pytest's own folder is too long a path for a socket.
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        engine(Path(home)) as driver,
    ):
        _play(Visitor(driver), files, root)


def _play(visitor, files, root):
    driver = visitor.driver
    with hosted(files, root) as address:
        (root / FOLDER / "install").mkdir()
        (root / FOLDER / "install" / "index.html").write_text("<title>Installer</title>")
        driver.get(address)
        visitor.expect(screen="home")
        driver.execute_script(SPY_ON_SOUND + _LISTEN_FOR_ALARM)
        visitor.click("MINUS", "MINUS", "GO", *["MINUS"] * 4, "GO")
        visitor.until("window.heardAlarm")
        visitor.expect(clock="ready")

        visitor.click("BACK")
        visitor.until("document.querySelector('a').offsetWidth")
        driver.find_element(By.LINK_TEXT, "Install on a box").click()
        visitor.until("document.title === 'Installer'")
        driver.back()
        visitor.expect(screen="home", choice="timer")

        with zipfile.ZipFile(root / "backup.zip", "w", zipfile.ZIP_DEFLATED) as backup:
            backup.write(_OLD_SAVES / "chess.sav", "saves/chess.sav")
        driver.find_element(By.ID, "open-backups").click()
        driver.find_element(By.ID, "backup-file").send_keys(str(root / "backup.zip"))
        for text, button in (("holds: Chess", "Restore"), ("is restored", "Close")):
            visitor.until(f"document.querySelector('dialog').innerText.includes('{text}')")
            driver.find_element(By.XPATH, f"//button[.='{button}']").click()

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
