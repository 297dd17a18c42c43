"""Writes the page as a static folder, and serves it."""

import base64
import contextlib
import functools
import hashlib
import http.server
import io
import json
import webbrowser
from collections.abc import Iterator
from pathlib import Path

import rjsmin
from PIL import Image, ImageOps

from boards.build import bundle
from boards.build.compiler import compile_module
from boards.build.folders import files_in
from boards.errors import UserError
from boards.installer.backup_module import backup_module_files
from boards.profiles.profile import Profile
from host_sim.pictures import coloured
from host_sim.web.runtime import PACKAGE, VERSION, runtime_files

# Always the same if it can be, since a browser keeps saves by port.
PORT = 8128
_HERE = Path(__file__).parent
_MARK = b'<meta name="generator" content="tabletimer">'
_WORKER = "service-worker.js"
_ICON_SIZES = (192, 512)


def site_files(flashed: dict[str, bytes], profile: Profile, language: str | None = None) -> dict[str, bytes]:
    """`flashed` is the bundle, which goes in unchanged. Without a `language`, it starts in the browser's."""
    board = {
        f"browser/{path.stem}.mpy": compile_module(path, path.name)
        for path in sorted(_HERE.glob("board/[a-z]*.py"))
    }
    on_flash = {name: data for name, data in flashed.items() if name != bundle.MAIN} | board
    contents = {
        "hashes": _hashes(on_flash),
        "buttons": profile.section("buttons"),
        "languages": bundle.languages(),
    }
    files = {
        path.name: path.read_bytes() for path in files_in(_HERE / "page") if not path.name.endswith(".d.ts")
    }
    files |= backup_module_files()
    # Comments would be 10 KB of the page, gzipped. Those that start with /*! are licences, and stay.
    files |= {name: rjsmin.jsmin(data, True) for name, data in files.items() if name.endswith(".js")}
    if language:
        language = bundle.check_language(language)
        files["index.html"] = files["index.html"].replace(
            b'lang="en" data-language=""', f'lang="{language}" data-language="{language}"'.encode()
        )
    files |= on_flash | runtime_files()
    files |= {f"icon-{size}.png": _icon(size) for size in _ICON_SIZES}
    files["contents.json"] = json.dumps(contents).encode()
    files["licences.txt"] = _licences()
    # A browser looks for a new version by comparing this one file.
    worker = files.pop(_WORKER)
    hashes = _hashes(files)
    version = hashlib.sha256(worker + json.dumps(hashes).encode()).hexdigest()[:16]
    release = json.dumps({"version": version, "hashes": hashes})
    return files | {_WORKER: f"self.RELEASE = {release};\n".encode() + worker}


def write_site(files: dict[str, bytes], folder: Path) -> None:
    index = folder / "index.html"
    if index.exists() and (_MARK not in index.read_bytes() or folder.resolve() == _HERE / "page"):
        raise UserError(f"{index} is not a built Table Timer page, and would be lost; choose another folder")
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


class _Handler(http.server.SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def log_message(self, format: str, *values: object) -> None:
        """There is one visitor, who can see what happens."""


@contextlib.contextmanager
def listening(folder: Path, port: int = 0) -> Iterator[http.server.HTTPServer]:
    """On this computer only, and on any free port if that one is taken."""
    handler = functools.partial(_Handler, directory=str(folder))
    try:
        server = http.server.ThreadingHTTPServer(("127.0.0.1", port), handler)
    except OSError:
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    with server:
        yield server


def serve(folder: Path) -> None:
    with listening(folder, PORT) as server:
        address = f"http://localhost:{server.server_port}/"
        print(f"Table Timer is at {address}  (Ctrl-C stops it)", flush=True)
        webbrowser.open(address)
        server.serve_forever()


def _hashes(files: dict[str, bytes]) -> dict[str, str]:
    """In the form that a browser checks by itself, as the `integrity` of a request."""
    return {
        name: "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()
        for name, data in files.items()
    }


def _icon(size: int) -> bytes:
    """With a margin, since a phone may cut it to a circle."""
    hourglass = Image.open(bundle.FIRMWARE / bundle.PACKAGE / "ui" / "icons" / "timer.png")
    zoom = size * 6 // 10 // hourglass.width
    file = io.BytesIO()
    ImageOps.expand(coloured(hourglass, zoom), (size - hourglass.width * zoom) // 2, 0).save(file, "PNG")
    return file.getvalue()


def _licences() -> bytes:
    fonts = (bundle.FIRMWARE / bundle.PACKAGE / "ui" / "FONTS_LICENSE").read_text("utf-8")
    return (
        f"Table Timer, MicroPython ({PACKAGE} {VERSION}, by Damien P. George and its contributors),\n"
        f"fflate (by Arjun Barrett) and Adafruit's SSD1306 driver are each under the MIT licence.\n\n{fonts}"
    ).encode()
