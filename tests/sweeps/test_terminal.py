import contextlib
import os
import pty
import signal
import subprocess
import sys
import termios
import threading
import time

import pytest

from tests.helpers import ROOT


class Sim:
    """`tabletimer sim` on a terminal of its own."""

    def __init__(self, recording):
        self._ours, self._theirs = pty.openpty()
        self._recording = recording
        self._modes = termios.tcgetattr(self._theirs)
        self.shown = b""
        command = [
            sys.executable,
            "-m",
            "host_sim",
            "sim",
            "--games",
            "gribouille,pilule",
            "--record",
            recording,
        ]
        xterm = os.environ | {"TERM": "xterm-256color"}
        self.process = subprocess.Popen(command, cwd=ROOT, env=xterm, stdin=self._theirs, stdout=self._theirs)
        threading.Thread(target=self._drain, daemon=True).start()
        self.until(lambda: b"q quit" in self.shown)

    def until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    def type(self, keys):
        os.write(self._ours, keys)

    def is_sane(self):
        on_its_own_screen = self.shown.rfind(b"\x1b[?1049h") >= self.shown.rfind(b"\x1b[?1049l")
        return termios.tcgetattr(self._theirs) == self._modes and not on_its_own_screen

    def quit(self):
        """Returns the buttons that went down, and the last status."""
        self.type(b"q")
        assert self.process.wait(120) == 0
        self.until(self.is_sane)
        lines = self._recording.read_text().splitlines()
        return [line[5:] for line in lines if line.startswith("down ")], lines[-1]

    def _drain(self):
        with contextlib.suppress(OSError):
            while True:
                self.shown += os.read(self._ours, 65536)


@pytest.fixture
def sim(tmp_path):
    sim = Sim(tmp_path / "typed.play")
    yield sim
    sim.process.kill()


@pytest.mark.sample(1)
def test_keys_and_holds_in_a_terminal(sim):
    sim.type(b"\x1b[B ++bB +++-+g++-G")  # a GO too soon after a GO would be a double tap
    _, last = sim.quit()
    assert "⣿".encode() in sim.shown
    assert "screen=pilule.turn" in last and "spaces=0,0,0 team=1" in last and "clock=ready" in last


@pytest.mark.sample(1)
def test_an_arrow_key_in_pieces_is_one_key(sim):
    for piece in (b"\x1b", b"[B", b"\x1b[", b"B"):
        sim.type(piece)
        time.sleep(0.05)
    assert sim.quit()[0] == ["plus", "plus"]


@pytest.mark.sample(1)
def test_down_moves_down_a_list_and_up_raises_a_number(sim):
    sim.type(b"\x1b[B\x1bOB\x1b[A \x1bOA\x1b[B")
    assert sim.quit()[0] == ["plus", "plus", "minus", "go", "plus", "minus"]


@pytest.mark.sample(1)
@pytest.mark.parametrize(("key", "most"), [(b"+", 8), (b"]", 1)])
def test_a_held_key_builds_no_backlog(sim, key, most):
    sim.type(key * 200)
    assert 1 <= len(sim.quit()[0]) <= most


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    "number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGUSR1]
)
def test_any_signal_leaves_the_terminal_sane(sim, number):
    sim.process.send_signal(number)
    assert sim.process.wait(120) == 128 + number
    sim.until(sim.is_sane)


@pytest.mark.sample(1)
def test_a_suspend_gives_the_terminal_back_and_play_goes_on_afterwards(sim):
    sim.process.send_signal(signal.SIGTSTP)
    os.waitpid(sim.process.pid, os.WUNTRACED)
    sim.until(sim.is_sane)
    sim.shown = b""
    sim.process.send_signal(signal.SIGCONT)
    sim.until(lambda: b"q quit" in sim.shown)
    sim.type(b"+")
    assert "choice=pilule" in sim.quit()[1]
