"""A box without its hardware, for tests that need many thousands of presses.

The built program runs from the shell down, and its files lie in a dict. A power cut loses no press.
"""

import functools
import io
import stat
from types import SimpleNamespace
from unittest.mock import Mock

from boards.build import bundle
from boards.profiles.profile import DEFAULT, load_profile
from host_sim.virtual.on_cpython import OnCPython


class _Sounds(list):
    def play(self, event, tunes):
        self.append(event)

    def hush(self):
        """Nothing lasts."""

    def alarm_playing(self):
        return False


class _Files:
    def __init__(self, program):
        self.program, self.saved = program, {}

    def mount(self, *_):
        """It is always there."""

    def open(self, path, mode):
        path = path.strip("/")
        if mode == "wb":
            self.saved[path] = io.BytesIO()
            self.saved[path].close = lambda: self.saved.update({path: self.saved[path].getvalue()})
            return self.saved[path]
        self.stat(path)
        return io.BytesIO(self.program.get(path) or self.saved[path])

    def stat(self, path):
        path = path.strip("/")
        if path not in self.program and path not in self.saved:
            raise OSError(2)
        return (stat.S_IFDIR if self.saved.get(path, b"") is None else stat.S_IFREG,)

    def ilistdir(self, folder):
        paths = [path.rpartition("/") for path in self.saved]
        return [(name,) for parent, _, name in paths if parent == folder.strip("/")]

    def mkdir(self, path):
        self.saved[path] = None

    def rename(self, path, new_path):
        self.saved[new_path] = self.saved.pop(path)

    def remove(self, path):
        del self.saved[path]


@functools.cache
class _Program(OnCPython):
    def __init__(self, games):
        super().__init__(bundle.FIRMWARE, self._fail)
        self.games = list(games)
        self.files = _Files(self.program(load_profile(DEFAULT)))
        self._mounts.mount(self.files, "/")
        self._modules |= dict.fromkeys(("esp32", "machine", "time"), Mock())
        self._modules["random"] = SimpleNamespace(randint=lambda low, high: 7)
        self._booted, self._path[:] = True, ["/tabletimer"]
        self._mounts.mount(self._load("loader").Program(bundle.PROGRAM), "/app")
        self._path[:] = ["/app"]
        # All the boxes share these modules.
        self.module("system.loading").unload = self.module("start").unload = lambda names: None

    def module(self, name):
        return self._load("tabletimer." + name)

    def _fail(self, printed):
        raise AssertionError(printed)


class QuickBox:
    def __init__(self, *games, saved=None):
        """A game is a shipped one's name, or a folder."""
        shipped = bundle.shipped_games()
        self._games, self._saved, self.now_ms = games, dict(saved or {}), 0
        self._program = _Program(tuple(shipped.get(game, game) for game in games))
        self.heard = _Sounds()
        self._boot()

    @property
    def saved(self):
        """By path. A folder is None."""
        self._program.files.saved = self._saved
        self._saver.save_all()
        return self._saved

    def power_cut(self):
        self._saved = self.saved
        self._boot()

    def _boot(self):
        module = self._module
        self._saver, self._canvas = module("app").Saver(), module("ui.canvas").Canvas()
        boot = module("system.boot")
        shelf = boot.new_shelf(self._saver)
        self._shell = boot.Shell(shelf, boot.reopen(shelf, False), self.heard, self._canvas.strings)

    def after_a_cut(self):
        """Another box, so that this one is left as it is."""
        return QuickBox(*self._games, saved=self.saved)

    def __getitem__(self, key):
        return self.status().get(key)

    def status(self):
        self._program.files.saved = self._saved
        return self._shell.status()

    def shows(self, **wanted):
        status = self.status()
        assert {key: status.get(key) for key in wanted} == wanted, status

    def news(self):
        return self._shell.activity.news(self._canvas)

    def draw(self):
        self._program.files.saved = self._saved
        self._shell.draw(self._canvas)

    def wait(self, ms):
        self._program.files.saved = self._saved
        self._shell.advance(ms)
        self.now_ms += ms
        if self._saver.earlier().waiting:  # only a few can wait, and other saves would take most of the time
            self._saver.save_all()

    def press(self, button, times=1, down_ms=80, up_ms=420):
        for _ in range(times):
            self._program.files.saved = self._saved
            self._shell.press(button, 0)
            step_ms = 40 if button in ("plus", "minus") and down_ms > 500 else down_ms  # for the repeats
            for held_ms in range(step_ms, down_ms + 1, step_ms):
                self._shell.advance(step_ms)
                self._shell.hold(held_ms)
            self._shell.release(button)
            self.now_ms += down_ms
            self.wait(up_ms)
        return self

    def hold(self, button):
        return self.press(button, down_ms=1200)

    def dial(self, value):
        """Without confirming it."""
        for _ in range(300):
            status = self.status()
            shown, place = status["choice"], status.get("place", 1)
            if shown == str(value):
                return self
            if isinstance(value, int) and shown.lstrip("-").isdigit():
                gap = value - int(shown)
                self.press("go" if abs(gap) < place else "plus" if gap > 0 else "minus")
            else:
                self.press("minus" if value in ("none", "endless") else "plus")
        raise AssertionError(f"{value} is not offered: {self.status()}")

    def choose(self, *values):
        for value in values:
            self.dial(value)
            while (self["place"] or 1) > 1:
                self.press("go")
            self.press("go")
        return self

    def open(self, game=None):
        """From anywhere, the menu of the last game, or of another."""
        while self["screen"] != "home":
            self.hold("back")
        return self.choose(game or self["choice"])

    def start(self, game, **answers):
        if self.open(game)["screen"] == "resume":
            self.choose("new")
        while self["setup"]:
            self.choose(answers.pop(self["setup"], self["choice"]))
        assert not answers
        return self

    def offered(self):
        entries = [self["choice"]]
        while self.press("plus")["choice"] != entries[0]:
            entries.append(self["choice"])
        return entries

    def earlier_plays(self, game=None):
        """For each, newest first, another box on which it has been opened."""
        box = self.after_a_cut().open(game)
        if box["screen"] == "resume" and "plays" in box.offered():
            for line in box.choose("plays").offered():
                yield self.after_a_cut().open(game).choose("plays", line)

    def _module(self, name):
        self._program.files.saved = self._saved
        return self._program.module(name)

    def remembers(self):
        """Whether BACK has taken anything from the script that is open."""
        play = self._shell.activity.kit_sitting
        return bool(play.tip) or play.journal.run.position < play.journal.end()
