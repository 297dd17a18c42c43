import pytest
from PIL import Image

from host_sim.cli import main

GOOD = "choose timer  # the plain one\nchoose 40\nwait 1.5s\nexpect clock=running seconds=38..39 sound=off\n"


@pytest.fixture
def replay(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(content, *options):
        (tmp_path / "a.play").write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(["replay", "a.play", *options])
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    "content",
    [
        GOOD,
        GOOD.upper(),
        GOOD.replace("\n", "\r\n\r\n").replace(" ", " \t "),
        GOOD.replace("\n", "\r"),
        GOOD.replace("1.5s", "1500 ms").replace("=", " = ").replace("..", " .. "),
        GOOD.replace(" ", "\u00a0"),
        GOOD.rstrip(),
        GOOD.encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        GOOD.encode("utf-16-le"),
        GOOD.encode("utf-16-be"),
        ("# minuteur réglé\n" + GOOD).encode("cp1252"),
    ],
)
def test_how_a_file_is_typed_or_saved_makes_no_difference(replay, content):
    assert replay(content) == (0, "ok  a.play\n1 passed, 0 failed\n")


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("expect screen=timer", "expected screen=timer, found screen=home"),
        ("expect screen=home health=-8", "expected health=-8, found no health on screen home"),
        ("expect choice=1..3", "expected choice=1..3, found choice=gribouille"),
        (
            "choose chess",
            "expected choice=chess to be reachable, found only gribouille, pilule, timer, settings",
        ),
    ],
)
def test_a_failure_gives_the_place_both_values_and_the_display(replay, step, said):
    status, output = replay(f"# first\n{step}\n")
    assert (status, output.splitlines()[0]) == (1, f"a.play:2: {said}")
    assert "█" in output


@pytest.mark.parametrize("value", ["27", "0", "6000", "unset"])
def test_a_number_that_cannot_be_reached_fails_rather_than_loops(replay, value):
    assert replay(f"choose timer\nchoose {value}")[0] == 1


@pytest.mark.parametrize(
    ("spaces", "status"), [("0, 0", 0), ("+0,00", 0), ("0..1,0", 0), ("0", 1), ("0,0,0", 1)]
)
def test_lists_are_compared_item_by_item(replay, spaces, status):
    assert replay(f"choose pilule\nhold go\nexpect spaces={spaces}")[0] == status


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("pres go", "did you mean `press`?"),
        ("press start", "unknown button 'start'"),
        ("press", "press BUTTON [N]"),
        ("press go twice", "press BUTTON [N]"),
        ("press go 0", "press BUTTON [N]"),
        ("press go -1", "press BUTTON [N]"),
        ("wait 25", "'25' is not a time"),
        ("wait -1s", "is not a time"),
        ("wait 1,5s", "is not a time"),
        ("wait nans", "is not a time"),
        ("battery 3.7", "has no battery"),
        ("battery 3,7", "battery VOLTS"),
        ("games pilule", "only be the first step"),
        ("wait " + "9" * 100_000, "is not a time"),
        ("wait 49h", "48 h"),
        ("wait " + "9" * 400 + "h", "48 h"),
        ("press go 999999999", "48 h"),
        ("power off", "power cut"),
        ("fault smoke on", "unknown fault"),
        ("fault bounce", "on|off"),
        ("screenshot a.txt", "FILE.png"),
        ("expect", "KEY=VALUE"),
        ("expect screen", "KEY=VALUE"),
        ("expect screen= clock=none", "KEY=VALUE"),
        ("expect seconds=9..1", "not a value"),
        ("expect seconds=a..b", "not a value"),
        ("expect spaces=1,,2", "not a value"),
    ],
)
def test_a_line_that_cannot_be_understood_stops_everything_before_it_runs(replay, tmp_path, step, cause):
    status, output = replay(f"screenshot ran.png\n{step}\n")
    assert (status, output.count("\n")) == (2, 1)
    assert output.startswith("a.play:2: ") and cause in output
    assert not (tmp_path / "ran.png").exists()


@pytest.mark.parametrize(
    ("content", "cause"), [(b"#" * (2**20 + 1), "over 1 MB"), (b"\x89PNG\0\0\0", "not a text")]
)
def test_a_file_that_is_no_scenario_is_refused(replay, content, cause):
    status, output = replay(content)
    assert status == 2 and output.startswith("a.play:1: ") and cause in output


@pytest.mark.parametrize("other", ["missing.play", ".."])
def test_every_file_is_read_before_any_runs(replay, other):
    status, output = replay(GOOD, other)
    assert (status, output.count("\n")) == (2, 1)
    assert output.startswith(f"{other}:1: can't read it")


def test_each_file_starts_on_a_new_device(replay):
    assert replay("expect screen=home choice=gribouille\n" + GOOD, "a.play")[0] == 0


def test_a_screenshot_holds_the_panels_pixels_and_keeps_its_name(replay, tmp_path, board):
    assert replay("SCREENSHOT Shots/My Home.png")[0] == 0
    assert Image.open(tmp_path / "Shots/My Home.png").tobytes() == board.picture().tobytes()


def test_a_screenshot_that_cannot_be_written_names_its_line(replay):
    status, output = replay("wait 1s\nscreenshot a.play/x.png")
    assert status == 2 and output.startswith("a.play:2: ")


def test_show_prints_the_display_after_each_step(replay):
    assert replay(GOOD, "--show")[1].count("┌") == 4


def test_without_micropython_it_says_how_to_get_it(replay, monkeypatch):
    monkeypatch.setattr("host_sim.virtual.on_micropython.find_micropython", lambda: None)
    status, output = replay(GOOD, "--runtime", "micropython")
    assert status == 2 and "conda-forge" in output


def test_a_tilde_in_a_screenshots_path_is_the_home_folder(replay, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    assert replay("screenshot ~/a.png")[0] == 0
    assert (tmp_path / "home/a.png").exists()


def test_a_folder_stands_for_its_scenarios(tmp_path, capsys):
    assert main(["replay", str(tmp_path)]) == 2
    for name, content in (("a.play", GOOD), ("b.play", "expect screen=timer"), ("notes.txt", "no step")):
        (tmp_path / name).write_text(content)
    assert main(["replay", str(tmp_path)]) == 1
    assert capsys.readouterr().out.endswith("1 passed, 1 failed\n")
