"""A true-size drilling and label template, as SVG that fits A4 and Letter."""

from boards.case.layout import Face, Point

_MARGIN = 15
_RULER = 100


def _text(at: Point, words: str, size: float = 3) -> str:
    return f'<text x="{at[0]:g}" y="{at[1]:g}" font-size="{size}" fill="black" stroke="none">{words}</text>'


def _hole(at: Point, diameter: float) -> str:
    x, y = at
    arm = min(3, diameter / 2)
    return (
        f'<circle cx="{x:g}" cy="{y:g}" r="{diameter / 2:g}"/>'
        f'<path d="M{x - arm:g} {y:g}h{2 * arm:g}M{x:g} {y - arm:g}v{2 * arm:g}"/>'
    )


def template_svg(face: Face, panel_name: str) -> str:
    width, height = face.size
    panel = face.panels[panel_name]
    (x, y), (across, down) = panel.window_at, panel.window
    shapes = [
        f'<rect width="{width:g}" height="{height:g}" rx="{face.corner_radius:g}"/>',
        f'<rect x="{x - across / 2:g}" y="{y - down / 2:g}" width="{across:g}" height="{down:g}"/>',
        _text((x, y + 1), f"cut {across:g} × {down:g}"),
        *(_hole(screw, 2) for screw in panel.screws),
        *(_hole(hole, face.sound_hole) for hole in face.sound_holes),
    ]
    for name, button in face.buttons.items():
        x, y = button.at
        shapes += [
            _hole(button.at, button.hole),
            f'<circle cx="{x:g}" cy="{y:g}" r="{button.bezel / 2:g}" stroke-dasharray="1 1"/>',
            _text((x, y - 3.3), f"Ø{button.hole:g}", 2.2),
            _text((x, y + 5), name.upper(), 2),
        ]
    for mark in face.marks:
        shapes.append(f'<polygon fill="black" points="{" ".join(f"{x:g},{y:g}" for x, y in mark)}"/>')
    shapes += [
        f'<path d="M{(width - _RULER) / 2:g} {height + 8:g}v3h{_RULER}v-3"/>',
        _text((width / 2, height + 16), f"Print at 100 %: this line must measure {_RULER} mm."),
        _text(
            (width / 2, -5),
            f"Table Timer, {panel_name}″ panel. Solid lines: cut or drill. Dashed: the bezel.",
        ),
    ]
    page = (width + 2 * _MARGIN, height + 2 * _MARGIN + 10)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{page[0]:g}mm" height="{page[1]:g}mm" '
            f'viewBox="0 0 {page[0]:g} {page[1]:g}">',
            '<rect width="100%" height="100%" fill="white"/>',
            f'<g transform="translate({_MARGIN} {_MARGIN})" fill="none" stroke="black" stroke-width="0.2" '
            'font-family="sans-serif" text-anchor="middle">',
            *shapes,
            "</g></svg>\n",
        ]
    )
