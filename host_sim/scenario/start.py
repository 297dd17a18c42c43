"""The step `start`, which finds its way by what is on screen, so that a new menu entry changes nothing."""

from dataclasses import dataclass

from host_sim.scenario.steps import HOLD_MS, Choose, Press, Step, Unmet, press, settled_status, where
from host_sim.virtual.board import Board

_MOST_TRIES_FOR_HOME = 10  # enough to wake the box, sit out an alarm and pass a few notices
_WAKING_MS = 2000


@dataclass
class Start(Step):
    game: str
    answers: dict[str, str]

    def run(self, board: Board) -> None:
        _go_home(board)
        Choose(self.game).run(board)
        if settled_status(board).get("screen") == "resume":
            Choose("new").run(board)
        asked = self._answer_setup(board)
        status = settled_status(board)
        if status.get("screen", "").partition(".")[0] != self.game:
            raise Unmet(f"expected a play of {self.game}, found none {where(status)}")
        missed = [name for name in self.answers if name not in asked]
        if missed:
            found = ", ".join(asked) or "nothing"
            raise Unmet(f"expected {self.game} to ask {', '.join(missed)}, but it asked {found}")

    def least_ms(self) -> float:
        return press("go").least_ms()

    def _answer_setup(self, board: Board) -> list[str]:
        """Returns the questions that were asked."""
        asked: list[str] = []
        while question := self._question(status := settled_status(board)):
            answer = self.answers.get(question, status["choice"])
            if asked[-1:] == [question]:
                raise Unmet(f"{self.game} does not accept {question}={answer}; name an answer to {question}")
            asked.append(question)
            try:
                Choose(answer).run(board)
            except Unmet as unmet:
                raise Unmet(f"{self.game} does not offer {question}={answer}: {unmet}") from None
        return asked

    def _question(self, status: dict[str, str]) -> str:
        """Empty outside the setup, even if the play has a key of its own that is called `setup`."""
        name = status.get("setup", "")
        return name.lower() if status.get("screen") == f"{self.game}.{name}" else ""


def _go_home(board: Board) -> None:
    for _ in range(_MOST_TRIES_FOR_HOME):
        status = settled_status(board)
        if _is_dark(board):
            press("go").run(board)
            board.wait(_WAKING_MS)
        elif status["screen"] == "home":
            return
        else:
            Press("back", down_ms=HOLD_MS).run(board)
    raise Unmet(f"expected holding BACK to lead home, found no way there {where(board.status())}")


def _is_dark(board: Board) -> bool:
    """Asleep, or about to be. The panel can't tell, because it is also off when its wire is loose."""
    return "screen" not in board.status() or bool(board.evaluate("app.idle.dark"))
