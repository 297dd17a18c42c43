import functools
import hashlib
import http.server
import threading
import time
from types import SimpleNamespace

import pytest
from mpremote import transport_serial
from serial.urlhandler import protocol_socket

from boards.build import bundle
from boards.flash import images, interpreter, ports, usb
from boards.profiles.chips import CHIPS
from boards.profiles.profile import load_profile
from host_sim.cli import main
from tests.helpers import flash_with
from tests.tools.bootloader import ERASED, Bootloader
from tests.tools.loopback import Loopback
from tests.tools.stock_images import ESP32, stock_image


@pytest.fixture
def plug_in(micropython, tmp_path, monkeypatch):
    # mpremote naps for 10 ms whenever it finds no byte, and pyserial for 0.3 s as it closes a socket.
    short_naps = SimpleNamespace(**vars(time) | {"sleep": lambda seconds: time.sleep(min(seconds, 0.0005))})
    for module in (transport_serial, protocol_socket):
        monkeypatch.setattr(module, "time", short_naps)
    boards = []

    def make(*arguments, **options):
        boards.append(Loopback(micropython, tmp_path, *arguments, **options))
        return boards[-1]

    yield make
    for board in boards:
        board.close()


@pytest.fixture(scope="module")
def files():
    return bundle.build(load_profile())


@pytest.fixture
def few_files(files, mocker):
    """Makes `flash` copy a program that is cut short after its wiring, which is much quicker."""
    end = files[bundle.PROGRAM].index(b'"own_games"') + 100
    short = {path: data[:end] for path, data in files.items()}
    mocker.patch("boards.build.bundle.build", return_value=short)
    return short


@pytest.fixture
def site(tmp_path, monkeypatch):
    """The folder that a local server serves in place of micropython.org. It has the ESP32's image."""
    folder = tmp_path / "site"
    folder.mkdir()
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setenv(images.SITE_VARIABLE, f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for name, kind in CHIPS.items():
            monkeypatch.setitem(images.SHA256, name, hashlib.sha256(stock_image(kind)).hexdigest())
        (folder / images.file_name(ESP32)).write_bytes(stock_image())
        yield folder
        server.shutdown()


@pytest.fixture
def chip(plug_in, mocker, monkeypatch, site, capsys):
    """Makes a board that esptool can reach too. Without files and an image, it is blank."""
    monkeypatch.setattr(usb, "ATTEMPT_S", 0.6)
    monkeypatch.setattr(ports, "WAIT_S", 0.3)
    monkeypatch.setattr(interpreter, "FIRST_BOOT_S", 0)
    monkeypatch.setattr(interpreter, "PORT_PAUSE_S", 0)

    def make(files=None, image=b"", kind=ESP32, name="ESP32-D0WD-V3", **options):
        board = Bootloader(plug_in(flash_with(files or {}), **options), kind, name, image)
        if files is None:
            board.put_file_system(ERASED)

        def flash(*options, answer="y"):
            """The exit status, and all that was said and asked."""
            asked = mocker.patch("builtins.input", return_value=answer)
            status = main(["flash", "--port", board.usb.port, *options])
            questions = [call.args[0] for call in asked.call_args_list]
            return status, "".join([*capsys.readouterr(), *questions])

        mocker.patch("boards.flash.interpreter.subprocess", SimpleNamespace(run=board.run))
        board.flash = flash
        return board

    return make
