"""Backup files, good and bad, for the command and the installer's page alike."""

import io
import zipfile

from firmware.tabletimer.saving.record import FORMAT_VERSION

ON_THE_BOX = {
    "saves/chess.sav": b"TT\x03 the box's chess",
    "saves/chess.plays/1.sav": b"TT\x03" + bytes(range(250)) * 16,
    "saves/chess.plays/2.sav": b"TT\x03 second",
    "saves/chess.sav.bad1": b"TT\x7f set aside",
    "saves/dice.sav": b"TT\x03 the same in both",
    "saves/deck.sav": b"TT\x03 only on the box",
    "saves/deck.plays/7.sav": b"TT\x03 and so is this",
    "saves/latest/deck.sav": b"TT\x03 its newest save",
    "saves/latest/chess.sav": b"TT\x03 would hide the restored one",
    "saves/scores.plays/1.sav": b"TT\x03 its folder goes",
}
IN_THE_FILE = {
    "saves/chess.sav": b"TT\x83 the file's chess",
    "saves/chess.plays/2.sav": b"TT\x03" + bytes(range(256)) * 16,
    "saves/dice.sav": b"TT\x03 the same in both",
    "saves/scores.sav": b"TT\x02 with no earlier plays",
    "saves/latest/teams.sav": b"TT\x03 not yet in its place",
    "saves/teams.plays/3.sav": b"TT\x01 only in the file",
    'saves/l\'été "2"/empty': b"",
}
RESTORED = IN_THE_FILE | {name: data for name, data in ON_THE_BOX.items() if "deck" in name or "bad" in name}


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def saves_on(usb):
    return {path: data for path, data in usb.flash_now().files().items() if path.startswith("saves/")}


_GOOD = zipped(IN_THE_FILE)
# Each with the words that both give as its cause.
REFUSED = {
    "a photo": (b"\xff\xd8\xff\xe0 JFIF", "not a Table Timer backup"),
    "empty": (b"", "not a Table Timer backup"),
    "another zip": (zipped({"word/document.xml": b""}), "not a Table Timer backup"),
    "no entries": (zipped({}), "not a Table Timer backup"),
    "cut short": (_GOOD[:-30], "cut short"),
    "a changed byte": (_GOOD.replace(_GOOD[48:56], bytes(8), 1), "damaged"),
    "a file in a file": (zipped({"saves/a": b"", "saves/a/b": b""}), "damaged"),
    "newer": (zipped({"saves/a.plays/1.sav": b"TT" + bytes([0x80 + FORMAT_VERSION + 1])}), "newer release"),
    "too big": (zipped({"saves/a.sav": bytes(4 * 1024 * 1024), "saves/b.sav": b"1"}), "more than 4 MB"),
    "beside": (zipped(IN_THE_FILE | {"main.py": b""}), "outside saves/"),
    "above": (zipped({"saves/../main.py": b""}), "outside saves/"),
    "above, from Windows": (zipped({"saves\\..\\main.py": b""}), "outside saves/"),
}
