import pytest

from boards.build.bundle import FIRMWARE
from boards.build.folders import files_in
from boards.textfile import read_text


def test_every_text_file_of_the_firmware_is_read_as_it_was_written():
    for path in files_in(FIRMWARE):
        if path.suffix in (".py", ".txt"):
            assert read_text(path) == path.read_text("utf-8").replace("\xa0", " "), path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", ["", "x", "title = MimeÀ\n", "hint = Ⓖ ± ⊕ ⊖ ↶\n", 'MARK = "💾"\n'])
def test_a_short_file_of_rare_letters_is_not_misread(tmp_path, text, encoding):
    (tmp_path / "en.txt").write_text(text, encoding)
    assert read_text(tmp_path / "en.txt") == text


@pytest.mark.parametrize("padding", ["", " "])
@pytest.mark.parametrize(("comment", "encoding"), [("règle", "mac_roman"), ("правило", "cp1251")])
def test_a_comment_in_another_encoding_does_no_harm(tmp_path, comment, encoding, padding):
    (tmp_path / "a.play").write_text(f"# {comment}{padding}\npress go\n", encoding)
    assert read_text(tmp_path / "a.play").endswith("\npress go\n")


@pytest.mark.parametrize("rest", ["", "teams = Teams\ntime = Time per turn\nturn = Team {team}\n"])
@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Крокодил", "cp1251"),
        ("Παντομίμα", "cp1253"),
        ("Kości", "cp1250"),
        ("Éclair", "cp1252"),
        ("Cœur", "cp1252"),
        ("Крокодил", "utf-16-le"),
    ],
)
def test_strings_that_windows_saved_are_read_as_they_were_typed(tmp_path, title, encoding, rest):
    (tmp_path / "en.txt").write_text(f"title = {title}\n{rest}", encoding)
    assert read_text(tmp_path / "en.txt") == f"title = {title}\n{rest}"


def test_the_only_accent_may_come_at_the_end_of_a_long_file(tmp_path):
    text = "press go\n" * 50_000 + "# réglé\n"
    (tmp_path / "a.play").write_text(text, "utf-8")
    assert read_text(tmp_path / "a.play") == text
