"""page/backup.js and what it imports, for the installer and the playing page alike."""

from pathlib import Path

from boards.npm import package_files
from firmware.tabletimer.saving.record import FORMAT_VERSION

_FFLATE_VERSION = "0.8.4"
_FFLATE_SHA512 = "31zLjOeUJqsPvFbeH42HtJbWsD1yuoqmx8qkBr34rC7FbWbN8R8wdFydoXLcT2zM+LjOdXZxUQ6e7lcub5vuoQ=="


def backup_module_files() -> dict[str, bytes]:
    """By their names in a page's folder. fflate.js carries its own licence."""
    fflate = package_files("fflate", _FFLATE_VERSION, _FFLATE_SHA512)
    # Only this build of fflate is minified. It is no module, and leaves its functions in `self`.
    exports = b"\nexport const { gzipSync, Inflate, zipSync } = self.fflate;\n"
    return {
        "backup.js": (Path(__file__).with_name("page") / "backup.js").read_bytes(),
        "fflate.js": b"/*!\n" + fflate["LICENSE"] + b"*/\n" + fflate["umd/index.js"] + exports,
        "save-format.js": f"export const FORMAT_VERSION = {FORMAT_VERSION};\n".encode(),
    }
