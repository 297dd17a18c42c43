"""The fakes against what they stand for."""

import ast
import sys
from pathlib import Path

import pytest

from host_sim import play
from host_sim.virtual import GUEST
from host_sim.virtual.on_micropython import find_micropython
from tests.helpers import PILULE, flash_with, need, run_until_stalled
from tests.tools.loopback import FromTheFlash, box_of_1_0


def definitions(path):
    """Functions' overloads and constants' values, by dotted name."""
    found = {}

    def walk(body, prefix):
        for node in body:
            if isinstance(node, ast.ClassDef):
                walk(node.body, f"{node.name}.")
            elif isinstance(node, ast.If):
                walk(node.body, prefix)
            elif isinstance(node, ast.FunctionDef):
                found.setdefault(prefix + node.name, []).append(node.args)
            elif isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(node.value, ast.Constant):
                target = node.targets[0] if isinstance(node, ast.Assign) else node.target
                found[prefix + ast.unparse(target)] = node.value.value

    walk(ast.parse(path.read_text("utf-8")).body, "")
    return found


def allows(stub, fake):
    """Whether every way of calling the fake with all its arguments is a way of calling the real thing."""
    names = [[argument.arg for argument in each.posonlyargs + each.args] for each in (stub, fake)]
    keywords = [{argument.arg for argument in each.kwonlyargs} for each in (stub, fake)]
    keywords[1].discard("hold")  # in the ESP32's quick reference and machine_pin.c, but not in the stubs
    required = len(names[0]) - len(stub.defaults)
    return names[0][: len(names[1])] == names[1] and required <= len(names[1]) and keywords[1] <= keywords[0]


@pytest.mark.parametrize("module", ["machine", "esp32", "time", "random"])
def test_the_fakes_have_the_signatures_and_constants_of_the_stubs(module):
    stubs = Path(sys.prefix, "stubs")
    need(stubs.exists(), "`make test` installs the MicroPython stubs")
    real = definitions(stubs / f"{module}.pyi")
    fakes = {
        name: value for name, value in definitions(GUEST / f"fake_{module}.py").items() if name[0] != "_"
    }
    fakes.pop("TYPE_CHECKING", None)
    assert fakes
    for name, fake in fakes.items():
        if isinstance(fake, list):
            assert any(allows(overload, fake[0]) for overload in real[name]), name
        else:
            assert fake == real[name], name


@pytest.mark.slow
@pytest.mark.parametrize(
    ("profile", "code", "refusal"),
    [
        ("esp32-devkit", "Pin(20)", "invalid pin"),
        ("esp32-devkit", "Pin(6)", "invalid pin"),
        ("esp32-devkit", "PWM(Pin(34))", "only be input"),
        ("esp32-devkit", "PWM(Pin(27)).freq(0)", "frequency"),
        ("esp32-devkit", "PWM(Pin(27)).duty_u16(65536)", "duty_u16"),
        ("esp32-devkit", "[PWM(Pin(27)) for _ in range(9)]", "out of PWM timers"),
        ("esp32-devkit", "I2C(0, scl=Pin(21), sda=Pin(22)).writeto(0x3C, b'')", "OSError"),
        ("esp32-devkit", "I2C(0, scl=Pin(22), sda=Pin(21), freq=1_000_000)", "400 kHz"),
        ("esp32-devkit", "esp32.wake_on_ext0(Pin(23), False)", "invalid pin"),
        ("esp32-devkit", "esp32.wake_on_gpio((Pin(32),), False); deepsleep()", "not supported"),
        ("heltec-wifi-kit-32-v3", "esp32.wake_on_gpio((Pin(7),), False); deepsleep()", "not supported"),
        ("heltec-wifi-kit-32-v3", "I2C(0, scl=Pin(18), sda=Pin(17)).writeto(0x3C, b'')", "OSError"),
        ("esp32-c3-supermini", "esp32.wake_on_ext0", "AttributeError"),
        ("esp32-c3-supermini", "esp32.wake_on_gpio((Pin(6),), False)", "invalid pin"),
        ("esp32-c3-supermini", "I2C(1, scl=Pin(7), sda=Pin(6))", "doesn't exist"),
        ("esp32-devkit", "import typing", "ImportError"),
        ("esp32-devkit", "import time; time.sleep_ms(0.5)", "takes an int"),
    ],
)
def test_what_the_chip_would_not_do_is_refused(new_board, firmware_copy, runtime, profile, code, refusal):
    (firmware_copy / "main.py").write_text(
        f"import esp32\nfrom machine import I2C, PWM, Pin, deepsleep\n{code}\n"
    )
    assert refusal in new_board(profile, runtime, firmware=firmware_copy).console


@pytest.mark.parametrize(("profile", "display"), [("esp32-devkit", "on"), ("esp32-devkit-sh1106", "off")])
def test_the_ssd1306s_charge_pump_leaves_an_sh1106_dark(new_board, firmware_copy, profile, display):
    code = "I2C(0, scl=Pin(22), sda=Pin(21)).writeto(0x3C, bytes((0, 0xAD, 0x30, 0x8D, 0x14, 0xAF)))"
    assert run_as_main(new_board, firmware_copy, code, profile=profile).oled.state() == display


@pytest.mark.parametrize("hold", [True, False])
def test_an_s3_stays_asleep_only_if_it_holds_its_pull_up(new_board, firmware_copy, hold):
    code = (
        "import esp32, machine\n"
        f"esp32.wake_on_ext0(Pin(7, Pin.IN, Pin.PULL_UP, hold={hold}), False)\n"
        "machine.deepsleep()"
    )
    board = run_as_main(new_board, firmware_copy, code, profile="heltec-wifi-kit-32-v3", powered=False)
    board.switch_on()
    board.wait(1000)
    assert board.asleep() == hold and not board.crashes


def test_ticks_wrap_twenty_seconds_after_boot(board):
    board.wait(19_000)
    assert board.evaluate("app._then") > 2**30 - 1000
    board.wait(1000)
    assert board.evaluate("app._then") < 1000


def test_a_power_cut_freezes_the_flash_before_anything_unwinds(board):
    play(board, PILULE + "press go")
    run_until_stalled(board)
    before = dict(board.flash.blocks)
    board.close()
    assert board.flash.blocks == before


def test_nothing_of_a_boot_leaks_into_this_process(board):
    play(board, PILULE)
    assert not {"machine", "link", "adafruit_ssd1306", "tabletimer.app"} & sys.modules.keys()


def test_a_micropython_that_is_too_old_is_not_used(micropython, tmp_path, monkeypatch):
    (tmp_path / "micropython").symlink_to(micropython)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "elsewhere"))
    monkeypatch.setattr("boards.build.bundle.OLDEST_MICROPYTHON", (99, 0))
    assert find_micropython() is None


def run_as_main(new_board, firmware_copy, code, **options):
    (firmware_copy / "main.py").write_text(f"import time\nfrom machine import I2C, PWM, Pin\n{code}\n")
    return new_board(firmware=firmware_copy, **options)


@pytest.mark.parametrize(("pause_us", "sounding"), [(0, True), (400, True), (600, False)])
def test_a_second_duty_within_one_period_is_dropped(new_board, firmware_copy, pause_us, sounding):
    code = "pwm = PWM(Pin(27), freq=2000, duty_u16=32768)\ntime.sleep_ms(5)\npwm.freq(2000)\n"
    board = run_as_main(new_board, firmware_copy, f"{code}time.sleep_us({pause_us})\npwm.duty_u16(0)")
    assert board.buzzer.sounding() == sounding


def test_a_stuck_bus_takes_50_ms_to_fail(new_board, firmware_copy):
    code = "I2C(0, scl=Pin(22), sda=Pin(21)).writeto(0x3C, b'')"
    board = run_as_main(new_board, firmware_copy, code, powered=False)
    board.set_fault("bus-stuck", True)
    board.switch_on()
    board.wait(249)
    assert board.console == ""
    board.wait(2)
    assert "OSError" in board.console


def test_at_chip_speed_the_first_release_is_as_slow_as_on_the_image(new_board, micropython):
    files = {path: data for path, data in box_of_1_0().items() if not path.startswith("saves/")}
    board = new_board(runtime=FromTheFlash, flash=flash_with(files), chip_speed=True)
    assert 2500 < board.oled.changed_us / 1000 < 3400
    play(board, "press plus\nwait 2s")
    since_us = board.now_us
    play(board, "press go\nexpect screen=pilule.players")
    assert 170 < (board.oled.changed_us - since_us) / 1000 < 260


def test_at_chip_speed_both_runtimes_keep_the_same_time(new_board, micropython):
    boards = [new_board(runtime=runtime, chip_speed=True) for runtime in ("cpython", "micropython")]
    for board in boards:
        play(board, PILULE + "press go\npress plus 3\nwait 44s")
    times = [[tone.start_us for tone in board.buzzer.tones] for board in boards]
    assert times[0] == pytest.approx(times[1], abs=3000)


def test_a_board_that_is_switched_off_anywhere_in_a_write_ends_its_program(new_board):
    board = new_board(chip_speed=True)
    play(board, PILULE)
    for after_ms in range(12):
        play(board, "press go\nhold go")
        run_until_stalled(board)
        board.wait(after_ms)
        program = board._thread
        board.power_cut()
        assert program.dead
