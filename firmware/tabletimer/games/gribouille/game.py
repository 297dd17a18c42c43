"""Dr Gribouille: three rounds of doctor, write, prepare and score, to cure one patient together."""

from tabletimer.kit import Blank, Correctable, Depends, Extras, Number, Options, Steps, Table, Timer, events

from . import patients
from .patients import CARD, HIGHEST_HEALTH, LOWEST_HEALTH, PRINTED


def from_card(name: str, low: int, high: int, usual: int) -> Depends:
    """Each level that is not printed in the rulebook keeps its own."""
    return Depends(
        Blank(name, low, high, usual),
        when=lambda setup: setup["level"] not in PRINTED,
        kept_as=lambda setup: f"{name}{setup['level']}",
    )


EXTRA_RULES = ("none", "one-eye", "read-aloud", "both")
SETUP = (
    Number("level", 1, 10),
    from_card("health", LOWEST_HEALTH, -1, -8),
    from_card("bells", 0, 5, 3),
    from_card("errors", 0, 5, 3),
    Number("players", 2, 8, default=3),
    Number("write_time", 25, 120, by=5),
    Options("mode", ("normal", "expert")),
    Depends(
        Options("extra_rule", EXTRA_RULES),
        only=lambda setup: EXTRA_RULES[: 2 if setup["players"] == 2 else 4],
    ),
)


def start(table: Table) -> None:
    card = PRINTED.get(table.setup["level"]) or [table.setup[name] for name in CARD]
    table.health, table.bells, table.errors = card
    table.goes, table.doctors = patients.earlier_goes(table), []


def play_round(table: Table) -> Steps:
    setup, goes = table.setup, patients.goes_with(table.goes, table.doctors)
    most_goes = 2 if setup["players"] == 2 else 1
    allowed = [player for player in range(1, setup["players"] + 1) if table.doctors.count(player) < most_goes]
    doctor = yield Options(
        "doctor", allowed, min(allowed, key=lambda player: goes[player - 1]), on_sheet=False
    )
    table.doctors.append(doctor)
    yield Timer("write", setup["write_time"], lengths=range(25, 121, 5))
    yield Timer("prepare", 90 if setup["mode"] == "expert" else 120, spends=True)
    names = yield Number("score", 0, 4, whose=doctor)
    table.health += names
    if table.round == 3:
        table.sound(events.CURE if table.health >= 0 else events.DEFEAT)
        table.end("cured" if table.health >= 0 else "not-cured")


EXTRAS = Extras(
    tokens=("bells", "errors"),
    corrections=(
        Correctable("health", range(LOWEST_HEALTH, HIGHEST_HEALTH + 1)),
        Correctable("bells", range(6)),
        Correctable("errors", range(6)),
    ),
    record=patients.record,
    next_setup=lambda table: {"level": min(table.setup["level"] + (table.outcome() == "cured"), 10)},
    screens="pictures",
    setup_screens="card",
    status=patients.status,
    setup_status=patients.setup_status,
)
