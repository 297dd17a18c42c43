"""What `tabletimer wiring` writes, and the pins that the case's page gives."""

import dataclasses
import json
import re
import tomllib

import pytest

from boards.pictures.drawings import drawings
from boards.profiles.profile import BUTTONS, built_in_names, load_profile
from host_sim.cli import main
from tests.helpers import ROOT


@pytest.mark.parametrize("name", built_in_names())
def test_wokwi_runs_the_image_that_the_page_says_to_write_from_address_0(name):
    files = drawings(load_profile(name))
    settings = tomllib.loads(files["wokwi.toml"])["wokwi"]
    assert (settings["version"], settings["firmware"]) == (1, "tabletimer.bin")
    assert f"tabletimer image --board {name} --out tabletimer.bin\n" in files["README.md"]
    assert json.loads(files["diagram.json"])["parts"][0]["attrs"] == {"firmwareOffset": "0"}


def test_wokwi_gets_the_c3s_serial_pins_by_name_and_no_monitor_on_them():
    c3 = load_profile("esp32-c3-supermini")
    profile = dataclasses.replace(c3, pins=c3.pins | {"display.sda": 20, "display.scl": 21})
    ends = [wire[:2] for wire in json.loads(drawings(profile)["diagram.json"])["connections"]]
    assert [pair for pair in ends if {"esp:RX", "esp:TX"} & set(pair)] == [
        ["oled:SDA", "esp:RX"],
        ["oled:SCL", "esp:TX"],
    ]


def test_no_breadboard_picture_is_left_from_another_profile(tmp_path):
    assert main(["wiring", "--out", str(tmp_path)]) == 0
    assert (tmp_path / "breadboard.svg").exists()
    assert main(["wiring", "--board", "lolin-d32", "--out", str(tmp_path)]) == 0
    assert not (tmp_path / "breadboard.svg").exists()


def test_a_breadboard_picture_that_the_user_drew_is_never_replaced(tmp_path):
    (tmp_path / "breadboard.svg").write_text("<svg/>")
    assert main(["wiring", "--out", str(tmp_path)]) == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["<svg/>"]


def test_a_wokwi_toml_that_the_user_wrote_is_kept(tmp_path, capsys):
    settings = tmp_path / "wokwi.toml"
    for _ in range(2):
        assert main(["wiring", "--out", str(tmp_path)]) == 0
        assert str(settings) in capsys.readouterr().out
    settings.write_text("[wokwi]\nversion = 1\nfirmware = 'mine.bin'\n")
    assert main(["wiring", "--out", str(tmp_path)]) == 0
    assert "mine.bin" in settings.read_text() and str(settings) not in capsys.readouterr().out


def test_the_cases_wiring_has_the_profiles_pins_and_its_parts_list_has_the_wires():
    page = (ROOT / "docs" / "build.md").read_text("utf-8")
    rows = re.findall(r"^\| (.+) \| (.+) \| (\d)(?:, cut)? \|$", page, re.MULTILINE)
    parts = {f"buttons.{name}": f"{name.upper()} button" for name in BUTTONS}
    parts |= {"display.sda": "Display SDA", "display.scl": "Display SCL"}
    parts["buzzer.pin"] = "Buzzer's + leg, through the resistor"
    assert {part: int(pin) for part, pin, _ in rows if pin.isdigit()} == {
        parts[key]: pin for key, pin in load_profile().pins.items()
    }
    assert f"RES pin, join that to pin {load_profile('esp32-devkit-ssd1309').pins['display.reset']}." in page
    assert f"| {sum(int(wires) for *_, wires in rows)} female-to-female jumper wires" in page


def test_a_battery_is_not_listed_among_the_wires():
    table, _, battery = drawings(load_profile("lolin-d32"))["README.md"].partition("## The battery")
    assert "GPIO 35" not in table and "Never wire it to a pin" in battery
