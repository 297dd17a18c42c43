"""The face of the box, read from dimensions.scad. In millimetres from its top left corner."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from boards.errors import UserError
from boards.textfile import read_text

DIMENSIONS = Path(__file__).with_name("dimensions.scad")

Point = tuple[float, float]


@dataclass(frozen=True)
class Button:
    at: Point
    hole: float
    bezel: float


@dataclass(frozen=True)
class Panel:
    window_at: Point
    window: Point
    screws: list[Point]


@dataclass(frozen=True)
class Face:
    size: Point
    corner_radius: float
    buttons: dict[str, Button]
    panel_at: Point
    panels: dict[str, Panel]  # by diagonal, in inches
    sound_holes: list[Point]
    sound_hole: float
    marks: list[list[Point]]


def read_dimensions(path: Path = DIMENSIONS) -> dict[str, Any]:
    values = {}
    for name, value in re.findall(r"(\w+)\s*=\s*([^;]+);", re.sub(r"//.*", "", read_text(path))):
        try:
            values[name] = json.loads(value)
        except ValueError:
            raise UserError(f"{path}: {name} must be a plain number or list, not {value.strip()}") from None
    return values


def read_face(path: Path = DIMENSIONS) -> Face:
    sizes = read_dimensions(path)
    width, height = sizes["face_size"]

    def place(name: str, right: float = 0, up: float = 0) -> Point:
        x, y = sizes[name + "_at"]
        return x + right, height - y - up

    def panel(pitch: Point, lit: Point, offset: float) -> Panel:
        margin = 2 * sizes["window_margin"]
        screws = [place("panel", x * pitch[0], y * pitch[1]) for x in (-0.5, 0.5) for y in (-0.5, 0.5)]
        return Panel(place("panel", 0, offset), (lit[0] + margin, lit[1] + margin), screws)

    kinds = {"go": "go", "plus": "count", "minus": "count", "back": "back"}
    marks = {
        "plus": ("plus", 1),
        "bell": ("plus", -1),
        "minus": ("minus", 1),
        "cross": ("minus", -1),
        "back": ("back", -1),
    }
    ring = [sizes["sound_hole_ring"] * 1j ** (sixth / 1.5) for sixth in range(6)]
    return Face(
        size=(width, height),
        corner_radius=sizes["corner_radius"],
        buttons={name: Button(place(name), *sizes[kind + "_button"][:2]) for name, kind in kinds.items()},
        panel_at=place("panel"),
        panels={name: panel(pitch, lit, offset) for name, _, pitch, _, _, lit, offset in sizes["panels"]},
        sound_holes=[place("buzzer", hole.real, hole.imag) for hole in (0j, *ring)],
        sound_hole=sizes["sound_hole"],
        marks=[
            [place(button, x, y + side * sizes["mark_offset"]) for x, y in sizes[mark + "_mark"]]
            for mark, (button, side) in marks.items()
        ],
    )
