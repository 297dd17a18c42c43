"""MicroPython's own WebAssembly build, fetched with npm and then kept in the user's cache."""

import base64
import hashlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import platformdirs

from boards.errors import UserError

PACKAGE = "@micropython/micropython-webassembly-pyscript"
VERSION = "1.29.0-6"
_SHA512 = "kLwGPJFsLY/2aUPmzZxpvauFSmKc0SlJWVvvEttULR0poVQ6W9HV//1fUJyxrGWAxCVDw9aYqJ0LAog0ZLjYVA=="
# Not every host serves .mjs as JavaScript.
_FILES = {"micropython.js": "package/micropython.mjs", "micropython.wasm": "package/micropython.wasm"}
_TIMEOUT_S = 180


def runtime_files() -> dict[str, bytes]:
    kept = (
        platformdirs.user_cache_path("tabletimer", appauthor=False) / f"micropython-webassembly-{VERSION}.tgz"
    )
    archive = kept.read_bytes() if kept.is_file() else b""
    if not _is_pinned(archive):
        archive = _fetch()
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(archive)
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        members = {name: tar.extractfile(member) for name, member in _FILES.items()}
        return {name: member.read() for name, member in members.items() if member}


def _is_pinned(archive: bytes) -> bool:
    return hashlib.sha512(archive).digest() == base64.b64decode(_SHA512)


def _fetch() -> bytes:
    # `make web` installs node here, if there is none.
    path = os.pathsep.join([os.environ.get("PATH", ""), str(Path(sys.prefix, "node", "bin"))])
    npm = shutil.which("npm", path=path)
    if not npm:
        raise UserError(
            "npm is missing, and is needed once, to fetch MicroPython for the browser. Install Node.js; "
            "or, with micromamba installed, `make web` gets it from conda-forge"
        )
    print(f"Fetching {PACKAGE} {VERSION} with npm, once...", file=sys.stderr)
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", "--ignore-scripts", "--loglevel=error", f"{PACKAGE}@{VERSION}"]
        try:
            done = subprocess.run(
                command, cwd=folder, env={**os.environ, "PATH": path}, capture_output=True, timeout=_TIMEOUT_S
            )
            said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        except subprocess.TimeoutExpired:
            said = "it took too long"
        archive = b"".join(found.read_bytes() for found in Path(folder).glob("*.tgz"))
    if not archive:
        raise UserError(f"npm could not fetch {PACKAGE} ({said}); check the network, and try again")
    if not _is_pinned(archive):
        raise UserError(f"what npm fetched is not {PACKAGE} {VERSION} as it was published; nothing was built")
    return archive
