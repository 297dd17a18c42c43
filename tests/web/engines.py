"""The page in Firefox and in WebKit, through Selenium, played with the mouse."""

import contextlib
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.helpers import need

_PATIENCE_S = 60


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
