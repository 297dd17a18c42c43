"""The window, driven by key and mouse events through SDL's own queue."""

import os
from array import array
from pathlib import Path

import pygame
import pytest
from PIL import Image

from host_sim import Board, play
from host_sim.cli import main
from host_sim.live.saved_flash import SavedFlash
from host_sim.live.session import Session
from host_sim.live.speaker import square_wave
from host_sim.live.window import Window
from tests.helpers import PILULE

GO, PLUS, MINUS, BACK = pygame.K_SPACE, pygame.K_RIGHT, pygame.K_LEFT, pygame.K_BACKSPACE


def wait(window, ms):
    for _ in range(ms // 50):
        window.frame(50)


def act(window, down, up, held_ms):
    pygame.event.post(down)
    window.frame(0)
    wait(window, held_ms)
    pygame.event.post(up)
    window.frame(0)
    wait(window, 450)


def key(window, *codes, held_ms=50):
    for code in codes:
        act(window, pygame.Event(pygame.KEYDOWN, key=code), pygame.Event(pygame.KEYUP, key=code), held_ms)


def click(window, point, held_ms=50):
    down = pygame.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=point)
    act(window, down, pygame.Event(pygame.MOUSEBUTTONUP, button=1, pos=(0, 0)), held_ms)


@pytest.fixture
def window(board, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield Window(Session(board))
    pygame.quit()


def test_a_whole_game_of_dr_gribouille_by_keyboard(window, board):
    key(window, GO)
    key(window, GO, held_ms=1100)
    for _ in range(3):
        key(window, GO)
        for _ in ("write", "prepare"):
            key(window, GO)
            key(window, GO, held_ms=1100)
        key(window, PLUS, PLUS, PLUS, PLUS, MINUS, GO)
    assert (board.status()["result"], board.status()["health"]) == ("cured", "1")


def test_a_whole_game_of_docteur_pilule_by_mouse(window, board):
    go, plus, minus, back = map(window.faceplate.centre_of, ("go", "plus", "minus", "back"))
    for point in (plus, plus, minus, (5, 5), go, go, back, go, plus, go):
        click(window, point)
    for held_ms in (3000, 50):
        click(window, go)
        click(window, go, 1100)
        click(window, plus, held_ms)
        click(window, go)
    assert (board.status()["winner"], board.status()["spaces"]) == ("1", "17,1")


def test_the_window_shows_the_panels_pixels(window, board):
    key(window, PLUS)
    panel = window.surface.subsurface(window.faceplate.panel)
    shown = Image.frombytes("RGB", panel.size, pygame.image.tobytes(panel, "RGB")).resize((128, 64), 0)
    assert shown.convert("L").point(lambda level: 255 * (level > 128)) == board.picture().convert("L")


def test_down_moves_down_a_list_and_up_raises_a_number(window, board):
    key(window, pygame.K_DOWN, pygame.K_DOWN, pygame.K_UP)
    assert board.status()["choice"] == "pilule"
    key(window, GO)
    players = int(board.status()["choice"])
    key(window, pygame.K_UP, pygame.K_UP, pygame.K_DOWN)
    assert int(board.status()["choice"]) == players + 1


def test_a_tap_within_one_frame_counts(window, board):
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=PLUS))
    pygame.event.post(pygame.Event(pygame.KEYUP, key=PLUS))
    wait(window, 200)
    assert board.status()["choice"] == "pilule"


def test_losing_focus_lets_go_of_the_buttons(window, board):
    key(window, GO)
    act(window, pygame.Event(pygame.KEYDOWN, key=PLUS), pygame.Event(pygame.WINDOWFOCUSLOST), 50)
    wait(window, 2000)
    assert board.status()["choice"] == "2"


def test_speed_hurries_the_timer_but_not_a_press(window, board):
    key(window, MINUS, MINUS, GO, pygame.K_f, pygame.K_f, pygame.K_f)
    key(window, GO, held_ms=100)
    assert board.status()["seconds"] == "16"
    key(window, GO, held_ms=100)
    assert board.status()["clock"] == "paused"


def test_the_power_cut_screenshot_and_quit_keys(window, board, tmp_path):
    key(window, MINUS, MINUS, GO, GO, pygame.K_p, pygame.K_s, pygame.K_s)
    assert board.status()["clock"] == "paused"
    assert Image.open(tmp_path / "screenshot-2.png").tobytes() == board.picture().tobytes()
    assert window.open
    key(window, pygame.K_q)
    assert not window.open


def test_the_speaker_follows_the_buzzer(window):
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=GO))
    window.frame(0)
    window.frame(5)
    samples = array("h", pygame.mixer.Channel(0).get_sound().get_raw())
    assert samples.tobytes() == square_wave(2637, 32768)
    assert sum(a < 0 < b for a, b in zip(samples, samples[1:], strict=False)) == pytest.approx(263.7, abs=1)  # noqa: RUF007
    wait(window, 200)
    assert not pygame.mixer.get_busy()


def test_no_audio_device_is_no_error(board, monkeypatch):
    pygame.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    window = Window(Session(board))
    key(window, GO)
    assert pygame.mixer.get_init() is None
    assert board.status()["screen"] == "gribouille.level"


@pytest.fixture
def sim(monkeypatch):
    """Runs `tabletimer sim` with a hand on the keys, and returns the last status."""

    def run(*codes, options=()):
        seen = {}

        def by_hand(window):
            key(window, *codes)
            seen.update(window._session.board.status())

        monkeypatch.setattr(Window, "run", by_hand)
        assert main(["sim", "--view", "window", *options]) == 0
        return seen

    return run


def test_the_flash_is_kept_between_runs_until_fresh(sim, tmp_path):
    sim(MINUS, MINUS, GO, PLUS)
    assert sim()["choice"] == "30"
    assert sim(options=["--fresh"])["screen"] == "home"
    assert sim()["screen"] == "home"
    assert (tmp_path / "data/tabletimer/saves.previous/timer.sav").exists()


def test_a_recording_replays_to_the_same_end_and_leaves_the_saves_alone(sim, tmp_path):
    sim(MINUS, MINUS, GO, PLUS)
    file = tmp_path / "played.play"
    last = sim(PLUS, GO, PLUS, PLUS, GO, GO, GO, PLUS, pygame.K_p, GO, PLUS, options=["--record", str(file)])
    assert f"team={last['team']}" in file.read_text().splitlines()[-1]
    assert "\ngames gribouille,pilule" in file.read_text()
    assert main(["replay", str(file)]) == 0
    assert sim()["choice"] == "30"


def test_a_damaged_save_is_set_aside_in_the_folder_too(tmp_path):
    folder = tmp_path / "saves"
    folder.mkdir()
    (folder / "timer.sav").write_bytes(b"garbled")
    saved = SavedFlash(folder, fresh=False)
    with Board(flash=saved.flash) as board:
        Session(board, saved).finish()
    assert (folder / "timer.sav.bad1").read_bytes() == b"garbled"


def test_a_folder_that_cannot_be_written_is_said_once_and_play_goes_on(sim, tmp_path, capsys):
    (tmp_path / "data").write_text("a file in the way")
    assert sim(MINUS, MINUS, GO, PLUS, GO)["clock"] == "running"
    assert capsys.readouterr().err.count("can't keep saves") == 1


@pytest.mark.parametrize(
    ("code", "typed", "choice"),
    [(pygame.K_1, "+", "pilule"), (pygame.K_6, "-", "settings"), (pygame.K_6, "6", "gribouille")],
)
def test_plus_and_minus_on_swiss_and_french_keyboards(window, board, code, typed, choice):
    act(
        window,
        pygame.Event(pygame.KEYDOWN, key=code, unicode=typed),
        pygame.Event(pygame.KEYUP, key=code),
        50,
    )
    assert board.status()["choice"] == choice and not window._session.down


@pytest.mark.parametrize("held_ms", [0, 300])
def test_losing_focus_with_back_held_undoes_nothing(window, board, held_ms):
    play(board, PILULE + "press go\npress plus 2")
    act(window, pygame.Event(pygame.KEYDOWN, key=BACK), pygame.Event(pygame.WINDOWFOCUSLOST), held_ms)
    wait(window, 2000)
    play(board, "expect screen=pilule.turn clock=running words=2")


def lit_width(surface):
    image = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    left, _, right, _ = image.getchannel("G").point(lambda level: 255 * (level == 232)).getbbox()
    return right - left


def test_a_resized_window_is_filled_and_its_buttons_still_work(window, board):
    width, height = window.faceplate.size
    pygame.display.set_mode((3 * width, 2 * height), pygame.RESIZABLE)
    pygame.event.post(pygame.Event(pygame.WINDOWSIZECHANGED))
    window.frame(0)
    x, y = window.faceplate.centre_of("plus")
    click(window, (2 * x + width / 2, 2 * y))
    assert board.status()["choice"] == "pilule"
    assert window.surface.get_at((int(1.5 * width), 2 * window.faceplate.panel.top + 15 * 6 + 3))[:3] == (
        190,
        232,
        255,
    )


def test_full_screen_shows_the_display_alone_and_a_click_is_go(window, board):
    key(window, pygame.K_d)
    assert lit_width(window.surface) == window.surface.width // 128 * 128
    click(window, (5, 5))
    assert board.status()["screen"] == "gribouille.level"
    key(window, pygame.K_F11)
    assert window.surface.size == window.faceplate.size


def played(saved, scenario):
    with Board(flash=saved.flash) as board:
        session = Session(board, saved)
        play(board, scenario)
        session.advance(10)
        problem = session.problem()
        session.finish()
    return problem


@pytest.mark.parametrize("fresh", [False, True])
def test_a_second_simulator_leaves_the_first_ones_saves_alone_and_says_so(tmp_path, capsys, fresh):
    folder = tmp_path / "saves"
    played(SavedFlash(folder, False), "choose timer\nchoose 40\npress go")
    first, before = SavedFlash(folder, False), (folder / "timer.sav").read_bytes()
    assert "another simulator" in played(
        SavedFlash(folder, fresh), "hold back\nchoose timer\nhold go\npress go"
    )
    assert "another simulator" in capsys.readouterr().err
    assert (folder / "timer.sav").read_bytes() == before
    assert played(first, "expect clock=paused seconds=40") == ""


def test_saves_are_kept_through_a_link_to_another_disk_among_stray_files(tmp_path, monkeypatch):
    disk, folder = tmp_path / "disk", tmp_path / "saves"
    disk.mkdir()
    folder.symlink_to(disk)
    strays = [
        disk / name for name in ("x" * 255, "notes é.txt", ".DS_Store", "new.tmp", os.fsdecode(b"\xff.sav"))
    ]
    for path in strays:
        path.write_bytes(b"mine" * 5000)
    (disk / "folder.sav").mkdir()
    replace = os.replace

    def within_one_disk(old, new):
        assert Path(old).parent.resolve() == Path(new).parent.resolve()
        replace(old, new)

    monkeypatch.setattr(os, "replace", within_one_disk)
    assert played(SavedFlash(folder, False), "choose timer\nchoose 40\npress go") == ""
    played(SavedFlash(folder, False), "expect clock=paused")
    played(SavedFlash(folder, True), "expect screen=home\nchoose pilule")
    assert folder.is_symlink() and (disk / "home.sav").exists() and not (disk / "timer.sav").exists()
    assert all(path.read_bytes() == b"mine" * 5000 for path in strays)


def test_a_failure_to_keep_the_saves_stays_on_screen(tmp_path, monkeypatch):
    (tmp_path / "saves").write_text("a file in the way")
    saved, footers = SavedFlash(tmp_path / "saves", False), []
    with Board(flash=saved.flash) as board:
        window = Window(Session(board, saved))
        monkeypatch.setattr(window.faceplate, "draw", lambda *view: footers.append(view[-1][0]))
        key(window, PLUS, GO, PLUS, PLUS)
    assert "can't keep saves" in footers[-1]


def test_recording_keeps_an_earlier_file_and_replaces_it_only_with_something(sim, tmp_path):
    file = tmp_path / "kept" / "mine.play"
    file.parent.mkdir()
    file.write_text("precious")
    sim(options=["--record", str(file)])
    assert [path.read_text() for path in file.parent.iterdir()] == ["precious"]
    sim(PLUS, options=["--record", str(file)])
    sim(MINUS, options=["--record", str(file)])
    assert (file.parent / "mine.play.bak").read_text() == "precious"
    assert "down plus" in (file.parent / "mine.play.bak1").read_text() and "down minus" in file.read_text()


def test_a_recording_of_ones_own_game_replays_from_its_folder(sim, own_game, tmp_path):
    sim(GO, GO, GO, options=["--games", str(own_game), "--record", str(tmp_path / "a.play")])
    assert "games ./mime\n" in (tmp_path / "a.play").read_text()
    assert main(["replay", str(tmp_path / "a.play")]) == 0


def test_quitting_while_a_clock_runs_loses_no_press(tmp_path):
    played(SavedFlash(tmp_path / "saves", False), PILULE + "press go\npress plus 5")
    played(SavedFlash(tmp_path / "saves", False), "expect words=5 clock=paused")
