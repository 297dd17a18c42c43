"""Downloading and restoring a backup on the playing page."""

import zipfile
from pathlib import Path

import pytest

from firmware.tabletimer.saving.record import FORMAT_VERSION
from host_sim import play
from tests.tools.backups import zipped
from tests.web.phone import STORAGE_IS_FULL, some_save

pytestmark = pytest.mark.slow

STORED = "Object.entries(localStorage).filter(([key]) => !key.endsWith('notes')).sort()"


def choose_file(phone, data):
    with phone.page.expect_file_chooser() as chooser:
        phone.button("Restore from a file").click()
    chooser.value.set_files({"name": "mine.zip", "mimeType": "application/zip", "buffer": data})


def expect_text(phone, text):
    phone.page.get_by_role("dialog").get_by_text(text).wait_for()


def confirm(phone):
    phone.button("Restore").click()
    expect_text(phone, "The backup is restored.")


def download(phone):
    with phone.page.expect_download() as downloading:
        phone.button("Download a backup").click()
    with zipfile.ZipFile(Path(downloading.value.path())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def of_game(saves, name):
    return {path: data for path, data in saves.items() if path.startswith(f"saves/{name}.")}


def test_a_game_comes_from_a_box_and_the_one_that_it_replaced_can_be_brought_back(phone, new_board):
    box = new_board(games="all")
    play(box, "start pilule players=6 first=3\nhold back\nwait 5s")
    from_box = of_game(box.flash.files(), "pilule")
    from_box["saves/pilule.plays/9.sav"] = from_box["saves/pilule.sav"]
    phone.open_chess()
    phone.tap("PLUS", "MINUS")
    phone.hold("BACK")
    phone.choose("pilule", 4, 2)
    phone.hold("BACK")
    phone.button("Backup").tap()
    before = download(phone)

    choose_file(phone, zipped(from_box))
    expect_text(phone, "It will replace what you have here for: Docteur Pilule.")
    phone.button("Cancel").click()
    assert download(phone) == before
    choose_file(phone, zipped(from_box))
    confirm(phone)
    phone.page.keyboard.press("Escape")
    phone.choose("pilule", "continue")
    phone.expect(screen="pilule.turn", team=3)
    phone.hold("BACK")

    phone.page.reload()
    phone.button("Backup").tap()
    after = download(phone)
    assert of_game(after, "pilule") == from_box and of_game(after, "chess") == of_game(before, "chess") != {}
    phone.page.get_by_role("button", name="Bring back").click()
    confirm(phone)
    assert of_game(download(phone), "pilule") == of_game(before, "pilule")


def test_the_most_earlier_plays_fit_and_last_and_can_all_be_replaced(phone):
    def shelf(number):
        save = some_save(bytes([number]) * 4000)
        return {f"saves/game{game}.plays/{index}.sav": save for game in range(14) for index in range(20)}

    phone.button("Backup").tap()
    for number in (1, 2):
        choose_file(phone, zipped(shelf(number) | {'saves/"odd" name é': b"\0\xff"}))
        confirm(phone)
    phone.page.reload()
    phone.button("Backup").tap()
    assert download(phone) == shelf(2) | {'saves/"odd" name é': b"\0\xff"}


def test_a_refused_file_or_a_full_storage_is_explained_and_changes_nothing(phone):
    phone.choose("pilule", 4, 2)
    phone.hold("BACK")
    phone.button("Backup").tap()
    saves, stored = download(phone), phone.page.evaluate(STORED)
    for data, cause in (
        (b"a photo", "This file is not a Table Timer backup."),
        (zipped(saves)[:-30], "This file is cut short."),
        (zipped({"saves/a.sav": some_save(version=FORMAT_VERSION + 1)}), "from a newer release"),
        (zipped(saves | {"<b>main.py": b""}), "outside saves/: <b>main.py. Nothing was changed."),
    ):
        choose_file(phone, data)
        expect_text(phone, cause)
    # The browser's own limit, which is met when some of the files are written.
    big = {f"saves/pilule.plays/{index}.sav": bytes(1_000_000) for index in range(4)}
    choose_file(phone, zipped(big))
    phone.button("Restore").click()
    expect_text(phone, "no room for the backup")
    phone.page.evaluate(f"() => {{ {STORAGE_IS_FULL} }}")
    choose_file(phone, zipped({"saves/pilule.sav": some_save()}))
    phone.button("Restore").click()
    expect_text(phone, "no room for the backup")
    assert phone.page.evaluate(STORED) == stored and download(phone) == saves
