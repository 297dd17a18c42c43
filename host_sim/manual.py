"""`make docs`: every picture in the manual, from the scenarios, profiles and dimensions that it shows.

The screens are also the tests' golden pictures.
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageOps

from boards.case.layout import read_face
from boards.case.template import template_svg
from boards.pictures.drawings import drawings
from boards.profiles.profile import DEFAULT, built_in_names, load_profile
from host_sim.pictures import coloured
from host_sim.scenario.reader import read_scenario
from host_sim.scenario.runner import games_for, play, run
from host_sim.scenario.steps import Screenshot
from host_sim.virtual.board import Board

LANGUAGES = {"screens": "", "screens/fr": "choose settings\nchoose language\nchoose fr\npress back"}
_BOARDS = {"battery.play": "lolin-d32"}
_ANIMATED = "round.play"
_FRAME_MS = 50
_LONGEST_FRAME_MS = 2000
_HURRIED_MS = 120  # for a second in which nothing happens but the countdown


def _on_glass(picture: Image.Image, zoom: int) -> Image.Image:
    return ImageOps.expand(coloured(picture, zoom), 3 * zoom, 0)


def _finished_picture(board: Board) -> Image.Image:
    """A step can end while a picture is on its way to the panel."""
    while board.evaluate("app.shell.changed or app.panel.pending"):
        board.wait(1)
    return board.picture()


def scenarios(docs: Path) -> list[Path]:
    """Those that draw still pictures."""
    return [path for path in sorted((docs / "scenarios").glob("*.play")) if path.name != _ANIMATED]


def screens(docs: Path, paths: list[Path], runtime: str = "cpython") -> Iterator[tuple[Path, Image.Image]]:
    """Each `screenshot` of these scenarios, in each language."""
    for path in paths:
        lines = read_scenario(path)
        for folder, preamble in LANGUAGES.items():
            with Board(_BOARDS.get(path.name, DEFAULT), runtime, games=games_for(lines)) as board:
                play(board, preamble)
                for line in lines:
                    if isinstance(line.step, Screenshot):
                        yield docs / folder / line.step.path, _on_glass(_finished_picture(board), 2)
                    else:
                        run(board, [line])


class _FilmedBoard(Board):
    def __init__(self) -> None:
        self.frames: list[tuple[Image.Image, int]] = []
        super().__init__()
        self.frames.clear()

    def wait(self, ms: float) -> None:
        for start in range(0, int(ms), _FRAME_MS):
            super().wait(min(_FRAME_MS, ms - start))
            status, picture = self.status(), self.picture()
            hurried = status.get("screen") == "gribouille.write" and 3 < int(status["seconds"]) < 23
            shown_ms = self.frames.pop()[1] if self.frames and self.frames[-1][0] == picture else 0
            self.frames.append(
                (picture, min(shown_ms + _FRAME_MS, _HURRIED_MS if hurried else _LONGEST_FRAME_MS))
            )


def animation(docs: Path) -> list[tuple[Image.Image, int]]:
    """Frames, each with how long it shows."""
    with _FilmedBoard() as board:
        run(board, read_scenario(docs / "scenarios" / _ANIMATED))
        return [(_on_glass(picture, 3), ms) for picture, ms in board.frames]


def window_picture() -> Image.Image:
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    import pygame

    from host_sim.live.session import Session
    from host_sim.live.window import Window

    with Board() as board:
        play(board, "choose pilule\nchoose 6\nchoose 2\npress go\npress plus 4\nwait 12s")
        window = Window(Session(board))
        window.frame(0)
        return Image.frombytes("RGB", window.surface.size, pygame.image.tobytes(window.surface, "RGB"))


def text_files(docs: Path) -> Iterator[tuple[Path, str]]:
    for name in built_in_names():
        for file, text in drawings(load_profile(name)).items():
            yield docs / "boards" / name / file, text
    face = read_face()
    for panel in face.panels:
        yield docs / "case" / f"template-{panel}.svg", template_svg(face, panel)


def write_all(docs: Path) -> None:
    """Everything is drawn before anything is written, so a failure leaves the old pictures."""
    stills = dict([*screens(docs, scenarios(docs)), (docs / "window.png", window_picture())])
    pictures, durations = zip(*animation(docs), strict=True)
    texts = list(text_files(docs))
    for path, picture in stills.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        picture.save(path, optimize=True)
    for old in set((docs / "screens").rglob("*.png")) - stills.keys():
        old.unlink()
    pictures[0].save(
        docs / "round.gif", save_all=True, append_images=pictures[1:], duration=durations, loop=0
    )
    for path, text in texts:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")


if __name__ == "__main__":
    write_all(Path(sys.argv[1]))
