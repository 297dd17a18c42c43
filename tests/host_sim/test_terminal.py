import os
import pty
import subprocess
import sys
import termios
import threading

from tests.helpers import ROOT


def test_keys_and_holds_in_a_terminal(tmp_path):
    ours, theirs = pty.openpty()
    modes = termios.tcgetattr(theirs)
    recording = tmp_path / "typed.play"
    command = [sys.executable, "-m", "host_sim", "sim", "--record", recording]
    with subprocess.Popen(command, cwd=ROOT, stdin=theirs, stdout=theirs) as sim:
        shown = b""
        while b"q quit" not in shown:
            shown += os.read(ours, 65536)

        def drain():
            while b"\x1b[?1049l" not in os.read(ours, 65536):
                pass

        threading.Thread(target=drain, daemon=True).start()
        os.write(ours, b"\x1b[A ++bB g++-G" + b"q")
        assert sim.wait(60) == 0
    assert "⣿".encode() in shown
    assert termios.tcgetattr(theirs) == modes
    last = recording.read_text().splitlines()[-1]
    assert "screen=pilule.turn" in last and "team=1" in last and "clock=ready" in last
