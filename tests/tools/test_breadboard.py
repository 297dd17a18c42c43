"""Builds the circuit from the tables and from the picture, as a reader would, and traces it."""

import dataclasses
import math
import re
import xml.etree.ElementTree as ET
from itertools import combinations, pairwise

import pytest
from PIL import ImageColor

from boards.pictures.breadboard.layout import lay_out
from boards.pictures.breadboard.tables import parts_table, wires_table
from boards.pictures.drawings import drawings
from boards.profiles.profile import BUTTONS, built_in_names, load_profile
from tests.helpers import ROOT

DEVKIT = load_profile("esp32-devkit")
GUIDE = ROOT / "docs" / "build.md"
PITCH = 20  # pixels between two holes


def with_pins(*pins):
    return dataclasses.replace(DEVKIT, pins=dict(zip(DEVKIT.pins, pins, strict=True)))


PROFILES = {
    "recommended": DEVKIT,
    "bigger panel": load_profile("esp32-devkit-sh1106"),
    "both rows": with_pins(13, 14, 4, 23, 19, 18, 27),
    "far row only": with_pins(23, 15, 4, 22, 21, 19, 18),
}
each_profile = pytest.mark.parametrize("profile", PROFILES.values(), ids=PROFILES)


def rows(page, heading):
    table = page[page.index(heading) :].split("\n\n")[0]
    return [line.strip("| ").split(" | ") for line in table.splitlines()[2:]]


def legs_of(page):
    return {part: re.findall(r"\b[a-j]\d+", holes) for part, holes in rows(page, "| Part | Holes")}


def wires_of(page):
    return rows(page, "| Wire | Colour")


def metal(place):
    """The strip under a hole. The rail is taken to be cut in the middle, as some are."""
    if place.startswith("DevKit pin "):
        return place.removeprefix("DevKit pin ")
    column = int(re.search(r"\d+", place)[0])
    return ("rail", column < 32) if place.startswith("blue rail") else (place[0] in "abcde", column)


def pins_reached(place, links):
    reached = {metal(place)}
    for _ in links:
        reached |= {metal(end) for link in links if reached & set(map(metal, link)) for end in link}
    return {each for each in reached if isinstance(each, str)}


@each_profile
def test_each_leg_reaches_the_profiles_pin_and_no_other(profile):
    page = drawings(profile)["README.md"]
    legs, pins = legs_of(page), {key: str(pin) for key, pin in profile.pins.items()}
    links = [wire[2:4] for wire in wires_of(page)]
    for name in BUTTONS:
        top_left, top_right, bottom_left, bottom_right = legs[f"{name.upper()} button"]
        links += [(top_left, bottom_left), (top_right, bottom_right)]  # joined inside the button

    def reached(part):
        return [pins_reached(leg, links) for leg in legs[part]]

    assert re.search(r"GND in \w+, VCC in \w+, SCL in \w+, SDA in", page)
    assert reached("OLED") == [{"GND"}, {"3V3"}, {pins["display.scl"]}, {pins["display.sda"]}]
    for name in BUTTONS:
        assert reached(f"{name.upper()} button") == [{pins[f"buttons.{name}"]}, {"GND"}] * 2
    assert reached("Buzzer") == [set(), {"GND"}]  # nothing goes round the resistor
    links.append(legs["Resistor"])
    assert reached("Buzzer") == [{pins["buzzer.pin"]}, {"GND"}]


def test_no_hole_or_pin_is_used_twice():
    page = drawings(DEVKIT)["README.md"]
    places = [end for wire in wires_of(page) for end in wire[2:4]]
    places += [leg for legs in legs_of(page).values() for leg in legs]
    assert len(set(places)) == len(places) == 2 * 16 + 24


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def points(path):
    values = numbers(path.get("d"))
    return list(zip(values[::2], values[1::2], strict=True))


class Picture:
    """Reads places from the labels that are printed in the picture."""

    def __init__(self, profile):
        self.svg = ET.fromstring(drawings(profile)["breadboard.svg"])
        labels = {
            label.text: (float(label.get("x")), float(label.get("y")))
            for label in self.svg.findall("{*}text")
        }
        self.first_column_x = labels["5"][0] - 4 * PITCH
        self.rows = {labels[letter][1]: letter for letter in "abcdefghij"}
        self.pins = {
            (float(pin[0].get("cx")), float(pin[0].get("cy"))): pin.find("{*}text").text
            for pin in self.svg.findall("{*}g[@class='pin']")
        }
        strokes = "".join(path.get("d") for path in self.svg.findall("{*}path"))
        self.holes = {
            (float(x) + float(width) / 2, float(y))
            for x, y, width in re.findall(r"M([-\d.]+) ([-\d.]+)h([\d.]+)", strokes)
        }
        self.blue_line_y = min(float(sign.get("y")) for sign in self.svg.findall("{*}text[.='−']"))
        self.wires = [group for group in self.svg.findall("{*}g") if group.get("id")]

    def place(self, point):
        if point in self.pins:
            return f"DevKit pin {self.pins[point]}"
        assert point in self.holes
        column = round((point[0] - self.first_column_x) / PITCH) + 1
        if abs(point[1] - self.blue_line_y) < PITCH:
            return f"blue rail, near {column}"
        return f"{self.rows[point[1]]}{column}"


def nearest_colour(colour):
    """Among CSS's own colours; its brown is a red, so saddlebrown stands in."""
    names = {name: name for name in ("black", "red", "orange", "green", "grey")}
    names |= {"gold": "yellow", "royalblue": "blue", "darkorchid": "purple", "saddlebrown": "brown"}
    names |= {"darkorange": "orange", "forestgreen": "green"}
    rgb = ImageColor.getrgb
    return names[min(names, key=lambda name: math.dist(rgb(name), rgb(colour)))]


@each_profile
def test_each_wire_in_the_picture_has_the_number_colour_and_ends_of_the_table(profile):
    picture, seen = Picture(profile), []
    for wire in picture.wires:
        path = wire.findall("{*}path")[-1]
        start, *_, end = points(path)
        colour = nearest_colour(path.get("stroke"))
        seen.append([wire.find("{*}text").text, colour, picture.place(start), picture.place(end)])
    assert seen == [wire[:4] for wire in wires_of(drawings(profile)["README.md"])]


@each_profile
def test_no_wire_runs_along_another(profile):
    runs = [
        (wire.get("id"), along, start[1 - along], *sorted((start[along], end[along])))
        for wire in Picture(profile).wires
        for start, end in pairwise(points(wire.find("{*}path")))
        for along in (0, 1)
        if start[1 - along] == end[1 - along]
    ]
    for (one, way, at, low, high), (other, other_way, other_at, other_low, other_high) in combinations(
        runs, 2
    ):
        if one != other and way == other_way and abs(at - other_at) < PITCH / 2:
            assert high < other_low or other_high < low, (one, other)


def test_the_devkits_pins_are_where_espressif_puts_them():
    """From the ESP32-DevKitC V4's user guide. With USB on the right, J2 is the near row."""
    pins = Picture(DEVKIT).pins
    far_y, near_y = sorted({y for _, y in pins})
    j2, j3 = ([pins[at] for at in sorted(pins) if at[1] == y] for y in (near_y, far_y))
    assert len(j2) == len(j3) == 19 and near_y - far_y == 10 * PITCH
    assert [j2.index(pin) + 1 for pin in ("3V3", "32", "33", "25", "26", "27", "GND")] == [
        1,
        7,
        8,
        9,
        10,
        11,
        14,
    ]
    assert [j3.index(pin) + 1 for pin in ("22", "21", "19", "4", "15")] == [3, 6, 8, 13, 16]


def test_only_a_devkit_with_the_first_builds_parts_gets_a_picture():
    drawn = [name for name in built_in_names() if "breadboard.svg" in drawings(load_profile(name))]
    assert drawn == ["esp32-devkit", "esp32-devkit-sh1106"]
    assert "breadboard.svg" not in drawings(with_pins(21, 20, 32, 33, 25, 26, 27))
    assert "breadboard.svg" not in drawings(dataclasses.replace(DEVKIT, buzzer_active_low=True))


def test_a_title_stays_text():
    title = "<script>x</script> & -->"
    assert Picture(dataclasses.replace(DEVKIT, title=title)).svg.find("{*}title").text == title


def test_the_guide_has_the_picture_and_the_tables_that_the_profile_gives():
    """If not, run `make docs`, and copy the tables from docs/boards/esp32-devkit/README.md."""
    guide, layout = GUIDE.read_text("utf-8"), lay_out(DEVKIT)
    picture = re.search(r"!\[.*\]\((.*breadboard\.svg)\)", guide)[1]
    assert (GUIDE.parent / picture).read_text("utf-8") == drawings(DEVKIT)["breadboard.svg"]
    assert f"\n\n{parts_table(layout)}\n" in guide and f"\n\n{wires_table(layout)}\n" in guide


def test_the_guides_parts_list_has_the_wires_of_its_table():
    guide = GUIDE.read_text("utf-8")
    from_devkit = [start.startswith("DevKit") for _, _, start, *_ in wires_of(guide)]
    assert f"| {from_devkit.count(True)} male-to-female jumper wires" in guide
    assert f"| {from_devkit.count(False)} male-to-male jumper wires" in guide
