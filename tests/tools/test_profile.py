import dataclasses
import json
import xml.etree.ElementTree as ET

import pytest

from boards.build import bundle
from boards.errors import UserError
from boards.pictures.drawings import pin_table, wokwi_diagram
from boards.profiles.profile import FOLDER, built_in_names, load_profile
from host_sim import play
from host_sim.cli import main

D32 = "lolin-d32"
DEVKIT, C3, HELTEC = "esp32-devkit", "esp32-c3-supermini", "heltec-wifi-kit-32-v3"


@pytest.fixture
def edited(tmp_path):
    def write(name, old, new):
        text = (FOLDER / f"{name}.toml").read_text()
        assert old in text
        (tmp_path / "mine.toml").write_text(text.replace(old, new))
        return tmp_path / "mine.toml"

    return write


@pytest.mark.parametrize("name", built_in_names())
def test_the_shipped_profiles_raise_no_doubts(name):
    assert load_profile(name.upper()).warnings == ()


def test_the_default_pins():
    assert load_profile().pins == {
        **{"display.sda": 21, "display.scl": 22, "buzzer.pin": 27},
        **{"buttons.go": 32, "buttons.plus": 33, "buttons.minus": 25, "buttons.back": 26},
    }


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        (DEVKIT, "plus =", "pluss =", "buttons.pluss: unknown key; did you mean buttons.plus?"),
        (DEVKIT, "[buzzer]", "[speaker]", "speaker.pin: unknown key"),
        (DEVKIT, "back = 26", "", "buttons.back: missing"),
        (DEVKIT, "back = 26", "back = 21", "buttons.back: GPIO 21 is used twice: display.sda"),
        (DEVKIT, "back = 26", "back = 7", "buttons.back: GPIO 7 belongs to the flash"),
        (DEVKIT, "back = 26", "back = 1", "buttons.back: GPIO 1 belongs to the USB serial port"),
        (DEVKIT, "back = 26", "back = 35", "buttons.back: GPIO 35 is input-only"),
        (DEVKIT, "back = 26", "back = 24", "buttons.back: GPIO 24 does not exist"),
        (DEVKIT, "back = 26", "back = -1", "buttons.back: GPIO -1 does not exist"),
        (DEVKIT, "back = 26", 'back = "26"', "buttons.back: must be a GPIO number"),
        (DEVKIT, "back = 26", "back = true", "buttons.back: must be a GPIO number"),
        (DEVKIT, "back = 26", "back 26", "not valid TOML"),
        (DEVKIT, "back = 26", "back = 26\nBACK = 4", "not valid TOML"),
        (
            DEVKIT,
            "go = 32",
            "go = 23",
            "buttons.go: GPIO 23 can't wake the ESP32 from sleep; use one of 4, 13,",
        ),
        (DEVKIT, "sleep = true", "sleep = 1", "sleep: must be true or false"),
        (DEVKIT, '"esp32"', '"esp8266"', "chip: 'esp8266' is not one of"),
        (DEVKIT, '"ssd1306"', '"st7789"', "display.driver: 'st7789' is not one of"),
        (DEVKIT, "back = 26", "back = " + "9" * 5000, "a number in it is far too long"),
        (DEVKIT, "back = 26", "back = 0x" + "f" * 5000, "buttons.back: the number is far too long"),
        (DEVKIT, "back = 26", "back = " + "[" * 5000, "it is nested too deeply"),
        (DEVKIT, "back = 26", "back" + ".a" * 3000 + " = 1", "buttons.back: must be a GPIO number"),
        (DEVKIT, "back = 26", '"\\u0000" = 26', "buttons.: unknown key"),
        (D32, "pin = 35", "pin = 23", "battery.pin: GPIO 23 can't measure a voltage"),
        (D32, "pin = 35", "pin = 32", "battery.pin: GPIO 32 is used twice"),
        (D32, "pin = 35", "", "battery.pin: missing"),
        (D32, "ratio = 2", "ratio = 1", "battery.ratio: must be from 1.4 to 20"),
        (D32, "ratio = 2", "ratio = nan", "battery.ratio: must be from"),
        (D32, "ratio = 2", "ratio = 2\nenable = 36", "battery.enable: GPIO 36 is input-only"),
        (D32, "ratio = 2", "ratio = 2\nenable_level = 1", "battery.enable: missing"),
        (D32, "ratio = 2", "ratio = 2\nenable = 4\nenable_level = 2", "battery.enable_level: must be 0 or 1"),
        (C3, "pin = 10", "pin = 18", "buzzer.pin: GPIO 18 belongs to USB"),
        (C3, "go = 3", "go = 20", "buttons.go: GPIO 20 can't wake the ESP32-C3"),
        (HELTEC, "psram = false", "psram = true", "display.power: GPIO 36 belongs to the PSRAM"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_names_the_file_the_key_and_the_cause(edited, name, old, new, said):
    path = edited(name, old, new)
    with pytest.raises(UserError) as refusal:
        load_profile(path)
    assert str(refusal.value).startswith(f"{path}: {said}")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pin", "doubt"),
    [(12, "is a strapping pin"), (16, "belongs to the PSRAM on modules"), (20, "exists only on")],
)
def test_a_doubtful_pin_is_a_warning(edited, tmp_path, capsys, pin, doubt):
    path = edited(DEVKIT, "back = 26", f"back = {pin}")
    assert main(["build", "--board", str(path), "--out", str(tmp_path / "out")]) == 0
    assert f"warning: {path}: buttons.back: GPIO {pin} {doubt}" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_bom_crlf_and_letter_case_make_no_difference(tmp_path, encoding):
    path = tmp_path / f"{HELTEC}.toml"
    path.write_bytes((FOLDER / path.name).read_text().upper().replace("\n", "\r\n").encode(encoding))
    shipped = load_profile(HELTEC)
    assert load_profile(path) == dataclasses.replace(shipped, title=shipped.title.upper())


def test_without_sleep_go_can_be_any_pin_and_the_firmware_follows_the_file(edited, new_board):
    path = edited(DEVKIT, "sleep = true", "sleep = false")
    path.write_text(path.read_text().replace("go = 32", "go = 23").replace("pin = 27", "pin = 18"))
    play(new_board(path), "choose timer\ndown go\nwait 10ms\nexpect clock=running sound=on")


@pytest.mark.parametrize("name", built_in_names())
def test_the_drawings_use_the_profiles_pins(name):
    profile = load_profile(name)
    wires = {part: pin for part, pin, _, _ in json.loads(wokwi_diagram(profile))["connections"]}
    assert wires["go:1.l"] == f"esp:{profile.pins['buttons.go']}"
    assert wires["oled:SDA"] == f"esp:{profile.pins['display.sda']}"
    listed = [key for key, pin in profile.pins.items() if f"GPIO {pin} " in pin_table(profile)]
    assert listed == [key for key in profile.pins if key != "battery.pin"]  # the board has that wire


def test_the_bundle_is_main_the_profile_and_compiled_code(tmp_path):
    (tmp_path / "tabletimer/app").mkdir(parents=True)
    (tmp_path / "tabletimer/app/old.mpy").touch()
    (tmp_path / "notes.txt").touch()
    assert main(["build", "--board", C3, "--out", str(tmp_path)]) == 0
    assert [path.name for path in tmp_path.rglob("*.py")] == ["main.py"]
    program = (tmp_path / bundle.PROGRAM).read_bytes()
    assert b"/app/adafruit_ssd1306.mpy" in program and load_profile(C3).for_firmware().encode() in program
    assert (tmp_path / "notes.txt").exists() and not (tmp_path / "tabletimer/app").exists()


def test_building_never_replaces_another_main(tmp_path):
    (tmp_path / "main.py").write_text("print('mine')")
    assert main(["build", "--out", str(tmp_path)]) == 2
    assert (tmp_path / "main.py").read_text() == "print('mine')"


def test_a_feather_plays_with_its_panel_on_gpio_20(edited, new_board):
    play(new_board(edited(D32, "scl = 22", "scl = 20")), "expect display=on")


def test_wiring_draws_any_profile_and_its_title_stays_text(edited, tmp_path):
    title = r"<script>x</script> & [a](b) $^$ *c* -->"
    path = edited(D32, """'Lolin D32 with a 0.96" OLED and a LiPo cell'""", f'"{title}\\n\\u0000"')
    for _ in range(2):
        assert main(["wiring", "--board", str(path), "--out", str(tmp_path / "out")]) == 0
    assert ET.parse(tmp_path / "out/wiring.svg").find("{*}title").text == title
    page = (tmp_path / "out/README.md").read_text("utf-8")
    assert r"# &lt;script&gt;x&lt;/script&gt; &amp; \[a\](b) \$^\$ \*c\* --&gt;" in page and "GPIO 35" in page
    assert json.loads((tmp_path / "out/diagram.json").read_text())["parts"]


def test_wiring_never_replaces_another_readme(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    assert main(["wiring", "--out", str(tmp_path)]) == 2
    assert (tmp_path / "README.md").read_text() == "mine"
