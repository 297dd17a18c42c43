"""Dr Gribouille's patient cards, and what is kept of earlier games."""

from tabletimer.kit import Canvas, ScriptPlay, Setup, Table, widgets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.setup import Setup as Asking

LOWEST_HEALTH = -12
HIGHEST_HEALTH = 11
CARD = ("health", "bells", "errors")
# The rulebook's table stops at level 4. Players copy the other cards, and nothing is guessed.
PRINTED = {1: (-8, 5, 5), 2: (-9, 4, 4), 3: (-8, 4, 4), 4: (-9, 1, 5)}
CARD_RULES = {3: "one-eye", 9: "read-aloud"}


def rules_of(setup: Setup) -> list[str]:
    """Reading aloud takes a third player."""
    possible = ("one-eye", "read-aloud")[: setup["players"] - 1]
    return [
        rule
        for rule in possible
        if rule == CARD_RULES.get(setup["level"]) or setup["extra_rule"] in (rule, "both")
    ]


def earlier_goes(table: Table) -> list[int]:
    """Each player's goes as doctor. They start afresh when the number of players changes."""
    goes, players = table.kept().get("goes", []), table.setup["players"]
    return list(goes) if len(goes) == players else [0] * players


def goes_with(goes: list[int], doctors: list[int]) -> list[int]:
    """Once everybody has had a go, it no longer counts."""
    goes = [count + doctors.count(player) for player, count in enumerate(goes, 1)]
    return [count - min(goes) for count in goes]


def best_of(level: int, kept: Setup, table: Table | None) -> int | None:
    """A finished play counts, but is recorded only when it is closed, so that it can still be changed."""
    results: list[int] = [kept[f"best{level}"]] if f"best{level}" in kept else []
    if table and table.outcome() and table.setup["level"] == level:
        results.append(table.health)
    return max(results) if results else None


def best_text(canvas: Canvas, best: int | None) -> str:
    return "" if best is None else canvas.say("level.best", widgets.signed(best))


def record(table: Table, kept: Setup, before: Table | None) -> None:
    kept["goes"] = goes_with(earlier_goes(table), table.doctors[len(before.doctors) if before else 0 :])
    if table.outcome():
        kept[f"best{table.setup['level']}"] = best_of(table.setup["level"], kept, table)


def status(table: Table, play: ScriptPlay) -> object:
    level = table.setup["level"]
    keys = {
        "level": level,
        "rules": rules_of(table.setup),
        "best": _as_key(best_of(level, table.kept(), table)),
    }
    return keys if play.step in ("doctor", "result") else dict(keys, doctor=table.doctors[-1])


def setup_status(asking: "Asking", kept: Setup, last: Table | None) -> object:
    return {"best": _as_key(best_of(asking.choice.value, kept, last))} if not asking.index else {}


def _as_key(best: int | None) -> object:
    return "none" if best is None else best
