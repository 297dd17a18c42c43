"""The simulator's `framebuf` against MicroPython's own."""

import json
import random
import subprocess

import pytest

from host_sim.virtual import framebuf

DRAW = """
from array import array
frame = bytearray(40 * 3)
canvas = framebuf.FrameBuffer(frame, 40, 24, framebuf.MONO_VLSB)
sprite = bytearray(range(90, 100))
swap = framebuf.FrameBuffer(bytearray((1, 0)), 2, 1, framebuf.MONO_VLSB)
frames = []
for name, arguments in calls:
    if name == "poly":
        arguments[2] = array("h", arguments[2])
    if name == "blit":
        picture = (sprite, 5, 11, framebuf.MONO_VLSB)
        arguments[0] = framebuf.FrameBuffer(*picture) if arguments[0] else picture
    if name == "glyph":
        data, width, height, stride, x, y, key, swapped = arguments
        picture = bytes(data), width, height, framebuf.MONO_VLSB, stride
        name, arguments = "blit", (picture, x, y, key, swap if swapped else None)
    getattr(canvas, name)(*arguments)
    frames.append(bytes(frame).hex())
"""


def assert_drawn_alike(calls, micropython, tmp_path):
    script = tmp_path / "draw.py"
    script.write_text(
        f"import framebuf, json\ncalls = json.loads({json.dumps(calls)!r}){DRAW}print(json.dumps(frames))"
    )
    real = json.loads(subprocess.run([micropython, "-X", "heapsize=16m", script], capture_output=True).stdout)
    ours = {"framebuf": framebuf, "calls": calls}
    exec(DRAW, ours)
    for call, our_frame, real_frame in zip(calls, ours["frames"], real, strict=True):
        assert our_frame == real_frame, call


def test_the_shapes_of_games_are_drawn_as_micropython_draws_them(micropython, tmp_path):
    number = random.Random(0).randint
    calls = []
    for _ in range(300):
        x, y, filled = number(-5, 40), number(-5, 25), number(0, 1)
        calls += [
            ("fill", [0]),
            ("ellipse", [x, y, number(0, 15), number(0, 15), 1, filled, number(0, 15)]),
            ("ellipse", [20, 12, number(0, 3), number(0, 3), 1]),
            ("poly", [x, y, [number(-15, 15) for _ in range(number(0, 13))], 1, filled]),
            ("fill_rect", [x, y, number(-1, 9), number(-1, 9), number(0, 1)]),
            ("blit", [number(0, 1), x, y, number(-1, 1)]),
            ("scroll", [number(-45, 45), number(-26, 26)]),
        ]
    assert_drawn_alike(calls, micropython, tmp_path)


def test_the_kits_shapes_are_drawn_as_micropython_draws_them(micropython, tmp_path):
    chance = random.Random(0)
    calls = [("fill", [1]), ("fill", [0])]
    for _ in range(400):
        x, y, x2, y2 = (chance.randint(-12, 45) for _ in range(4))
        width, height, colour = chance.randint(1, 20), chance.randint(1, 20), chance.randint(0, 1)
        picture = [list(chance.randbytes(72)), width, height, chance.randint(width, 24)]
        calls += [
            ("rect", [x, y, width - 1, height, colour, True]),
            ("rect", [x2, y, width, height, colour, False]),
            ("hline", [x, y2, width, colour]),
            ("line", [x, y, x2, y2, colour]),
            ("glyph", [*picture, x2, y2, chance.randint(-1, 1), chance.randint(0, 1)]),
        ]
    assert_drawn_alike(calls, micropython, tmp_path)


def test_an_argument_by_name_is_refused_as_micropython_refuses_it(micropython):
    code = "framebuf.FrameBuffer(bytearray(8), 8, 8, framebuf.MONO_VLSB).rect(0, 0, 4, 4, 1, f=True)"
    real = subprocess.run([micropython, "-c", "import framebuf\n" + code], capture_output=True, text=True)
    assert "TypeError" in real.stdout + real.stderr
    with pytest.raises(TypeError):
        exec(code, {"framebuf": framebuf})
