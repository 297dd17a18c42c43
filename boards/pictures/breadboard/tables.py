"""A layout as Markdown tables, for a builder to follow line by line."""

from collections.abc import Iterable

from boards.pictures.breadboard.layout import Hole, Layout


def parts_table(layout: Layout) -> str:
    rows = [
        ("OLED", ", ".join(f"{label} in {hole}" for label, hole in layout.oled.items())),
        *((f"{name.upper()} button", _listed(legs)) for name, legs in layout.buttons.items()),
        ("Resistor", _listed(layout.resistor)),
        ("Buzzer", f"+ in {layout.buzzer[0]}, the other leg in {layout.buzzer[1]}"),
    ]
    return _table(("Part", "Holes for its legs"), rows)


def wires_table(layout: Layout) -> str:
    rows = [
        (
            str(number),
            wire.colour,
            str(wire.start) if isinstance(wire.start, Hole) else f"DevKit pin {wire.start}",
            str(wire.end),
            wire.purpose,
        )
        for number, wire in enumerate(layout.wires, 1)
    ]
    return _table(("Wire", "Colour", "From", "To", "What it is for"), rows)


def _listed(holes: Iterable[Hole]) -> str:
    return ", ".join(map(str, holes))


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    heading, *body = (f"| {' | '.join(row)} |\n" for row in (headings, *rows))
    return heading + "|---" * len(headings) + "|\n" + "".join(body)
