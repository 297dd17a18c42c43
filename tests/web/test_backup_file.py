"""backup.js on Node.js, against zips that Python's zipfile writes and reads."""

import io
import json
import random
import shutil
import struct
import subprocess
import zipfile

import pytest

from boards.installer.backup_module import backup_module_files
from firmware.tabletimer.saving.record import FORMAT_VERSION
from tests.helpers import need
from tests.web.phone import some_save

pytestmark = pytest.mark.slow

SAVES = {
    "chess.sav": some_save(b"old", 1),
    "chess.plays/1.sav": some_save(str(list(range(500))).encode()),
    "dice.sav": some_save(b"erased", FORMAT_VERSION | 0x80),
    "dice.sav.bad1": some_save(b"set aside", 99),
    "crash.txt": b"",
}
CLEAN = {f"saves/{path}": data for path, data in SAVES.items()}
MB = 1024 * 1024
# Answers one line of JSON with another. Bytes travel as hex.
ANSWER = """
import { createInterface } from "node:readline";
globalThis.self = globalThis;
const backup = await import("./backup.js");
const toSaves = (saves) => new Map(Object.entries(saves).map(([path, hex]) => [path, Uint8Array.from(Buffer.from(hex, "hex"))]));
const toHex = (saves) => Object.fromEntries([...saves].map(([path, data]) => [path, Buffer.from(data).toString("hex")]));
const calls = {
  read: (hex) => backup.readBackup(new Blob([Buffer.from(hex, "hex")])).then(toHex, (error) => error.message),
  write: async (saves) => Buffer.from(await backup.writeBackup(toSaves(saves)).arrayBuffer()).toString("hex"),
  restore: (...both) => [toHex(backup.afterRestore(...both.map(toSaves))), backup.gamesReplaced(...both.map(toSaves))],
};
for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...values] = JSON.parse(line);
  console.log(JSON.stringify(await calls[name](...values)));
}
"""  # noqa: E501


@pytest.fixture(scope="module")
def call(tmp_path_factory):
    node = need(shutil.which("node"), "install Node.js to test the page")
    folder = tmp_path_factory.mktemp("backup")
    own = {"answer.js": ANSWER.encode(), "package.json": b'{"type": "module"}'}
    for name, data in (backup_module_files() | own).items():
        (folder / name).write_bytes(data)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([node, "answer.js"], cwd=folder, **pipes) as process:

        def ask(*request):
            print(json.dumps(request, default=bytes.hex), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield ask


def in_hex(saves):
    return {path: data.hex() for path, data in saves.items()}


class Stream(io.BytesIO):
    """Sizes then come after each file, as macOS writes them."""

    def seek(self, *where):
        raise OSError


def zipped(files, method=zipfile.ZIP_DEFLATED, into=io.BytesIO, comment=b""):
    file = into()
    with zipfile.ZipFile(file, "w", method) as archive:
        archive.comment = comment
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def claiming_10_bytes(archive):
    at = archive.rindex(b"PK\1\2") + 24
    return archive[:at] + struct.pack("<I", 10) + archive[at + 4 :]


def test_it_writes_a_plain_zip_of_the_saves_and_reads_it_back(call):
    written = bytes.fromhex(call("write", SAVES | {"new.tmp": b"half"}))
    with zipfile.ZipFile(io.BytesIO(written)) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == CLEAN
    assert call("read", written) == in_hex(SAVES)


MACOS = {"saves/": b"", "saves/.DS_Store": b"x", "__MACOSX/saves/._chess.sav": b"x", ".DS_Store": b"x"}
PACKED_AGAIN = {
    "stored": zipped(CLEAN, zipfile.ZIP_STORED, comment=b"my games"),
    "macOS": zipped(MACOS | CLEAN, into=Stream),
    "PowerShell": zipped({name.replace("/", "\\"): data for name, data in CLEAN.items()} | {"saves\\": b""}),
    "Explorer": zipped({f"Été (1)/{name}": data for name, data in (CLEAN | {"Thumbs.db": b"x"}).items()}),
    "tar": zipped({"./": b""} | {f"./{name}": data for name, data in CLEAN.items()}),
}


@pytest.mark.parametrize("packer", PACKED_AGAIN)
def test_a_backup_that_was_packed_again_gives_the_same_saves(call, packer):
    assert call("read", PACKED_AGAIN[packer]) == in_hex(SAVES)


@pytest.mark.parametrize(
    "name",
    ["main.py", "saves/../main.py", "/saves/a.sav", "saves\\..\\boot.py", "saves//a", "C:/saves/a.sav"],
)
def test_a_name_outside_the_folder_is_refused(call, name):
    assert call("read", zipped(CLEAN | {name: b"x"})) == "outside " + name.replace("\\", "/")


def test_each_other_refusal_has_its_cause(call):
    newer = some_save(version=FORMAT_VERSION + 1)
    swelling = zipped({"saves/a.sav": bytes(40 * MB)})
    for file, cause in [
        (b"", "notBackup"),
        (SAVES["chess.sav"], "notBackup"),
        (zipped({}), "notBackup"),
        (zipped({"word/document.xml": b"x"}), "notBackup"),
        (zipped(CLEAN, zipfile.ZIP_BZIP2), "notBackup"),
        (zipped({"../saves/a.sav": b"x"}), "outside ../saves/a.sav"),
        (zipped(CLEAN | {"saves/a.plays/2.sav": newer}), "newer saves/a.plays/2.sav"),
        (zipped(CLEAN | {"saves/chess.sav/1.sav": b""}), "damaged"),
        (zipped(CLEAN | {"saves\\chess.sav": b""}), "damaged"),
        (zipped({"saves/a": bytes(2 * MB), "saves/b": bytes(2 * MB + 1)}), "tooBig"),
        (zipped({f"saves/{number}": b"" for number in range(4097)}), "tooBig"),
        (swelling, "tooBig"),
        (claiming_10_bytes(swelling), "tooBig"),
    ]:
        assert call("read", file) == cause
    most = {"a": bytes(4 * MB - 200_000), "b": random.Random(1).randbytes(200_000)}
    assert call("read", zipped({f"saves/{path}": data for path, data in most.items()})) == in_hex(most)


def test_a_backup_that_is_cut_or_has_a_wrong_byte_never_gives_other_saves(call):
    whole, chance = zipped(CLEAN), random.Random(1)
    assert {call("read", whole[:length]) for length in range(2, len(whole), 37)} == {"cutShort"}
    for at in [*chance.sample(range(len(whole)), 150), *range(len(whole) - 90, len(whole))]:
        found = call("read", whole[:at] + bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :])
        assert found in (in_hex(SAVES), "damaged", "cutShort", "notBackup", "tooBig"), at


def test_a_restore_replaces_a_game_with_its_earlier_plays_and_leaves_the_rest(call):
    staying = {"deck.sav": b"d", "deck.plays/1.sav": b"e", "chess.sav.bad1": b"f"}
    present = staying | {"chess.sav": b"a", "chess.plays/7.sav": b"b", "dice.sav": b"c", "timer.sav": b"t"}
    backup = {"chess.sav": b"a", "dice.sav": b"new", "timer.sav": b"t", "bomb.sav": b"g"}
    assert call("restore", present, backup) == [in_hex(staying | backup), ["chess", "dice"]]
