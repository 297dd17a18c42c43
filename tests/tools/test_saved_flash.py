"""Earlier plays, which lie in sub-folders, in the simulator's folder of saves."""

import contextlib

from host_sim.live.saved_flash import SavedFlash

SAVES = {"dice.sav": b"now", "dice.plays/1.sav": b"long" * 1200, "deck.plays/12.sav": b"before"}


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@contextlib.contextmanager
def a_run(folder, fresh=False):
    with contextlib.closing(SavedFlash(folder, fresh)) as saved:
        yield saved.flash
        saved.keep()
        assert saved.problem == ""


def save(folder, files, fresh=False):
    with a_run(folder, fresh) as flash:
        for name, data in files.items():
            flash.put(f"saves/{name}", data)


def test_earlier_plays_are_kept_whole_and_follow_a_rename_and_a_removal(tmp_path):
    folder = tmp_path / "saves"
    save(folder, SAVES)
    assert files_in(folder) == SAVES
    with a_run(folder) as flash:
        assert flash.files() == {f"saves/{name}": data for name, data in SAVES.items()}
        with flash.in_use() as fs:
            fs.rename("saves/dice.sav", "saves/dice.plays/2.sav")
            fs.remove("saves/deck.plays/12.sav")
    assert files_in(folder) == {"dice.plays/1.sav": SAVES["dice.plays/1.sav"], "dice.plays/2.sav": b"now"}
    assert not (folder / "deck.plays").exists()


def test_a_fresh_start_moves_them_aside_in_place_of_older_ones_and_leaves_the_owners_files(tmp_path):
    folder = tmp_path / "saves"
    save(folder, {"dice.plays/7.sav": b"oldest", "bomb.plays/1.sav": b"oldest"})
    save(folder, SAVES, fresh=True)
    own = {"mine/dice.sav": b"a copy", "dice.plays/.DS_Store": b"icons"}
    (folder / "mine").mkdir()
    for name, data in own.items():
        (folder / name).write_bytes(data)
    with a_run(folder, fresh=True) as flash:
        assert flash.files() == {}
    assert files_in(tmp_path / "saves.previous") == SAVES
    assert files_in(folder) == own
