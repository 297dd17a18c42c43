"""The self-test's picture. Its border shows a panel that is shifted or cut off."""

from tabletimer import VERSION
from tabletimer.screens.keypad import BACK, GO, MINUS, PLUS
from tabletimer.ui.canvas import CENTRE, HEIGHT, RIGHT, WIDTH, Canvas
from tabletimer.ui.fonts import SMALL, TEXT

_KEYS = ((BACK, "↶"), (MINUS, "⊖"), (GO, "Ⓖ"), (PLUS, "⊕"))


def draw_self_test(canvas: Canvas, down: dict[str, bool]) -> None:
    canvas.rect(0, 0, WIDTH, HEIGHT, 1)
    canvas.write(TEXT, canvas.say("settings.self_test"), 4, 3)
    canvas.write(TEXT, VERSION, WIDTH - 4, 3, RIGHT)
    for index, (button, symbol) in enumerate(_KEYS):
        x = 6 + index * 30
        lit = down.get(button, False)
        canvas.rect(x, 21, 26, 25, 1, lit)
        canvas.write(SMALL, symbol, x + 13, 30, CENTRE, 0 if lit else 1)
    if not canvas.hint:
        canvas.write(SMALL, canvas.say("settings.self_test.hint"), 4, 52)
