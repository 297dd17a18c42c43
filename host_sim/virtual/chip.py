"""The virtual ESP32, for one boot: as strict as the real one, and stricter where that fails silently."""

import errno
from collections.abc import Callable, Sequence
from typing import Any

from greenlet import GreenletExit

from host_sim.virtual import costs
from host_sim.virtual.flash import FileCalls
from host_sim.virtual.parts import FULL_DUTY, Circuit

POWER_ON, HARD_RESET, WATCHDOG_RESET, DEEP_SLEEP = 1, 2, 3, 4  # as machine.reset_cause counts them
START_UP_US = 200_000
CTRL_C = "Ctrl-C on the board"
_NEVER_US = 1 << 61
_IRQ_QUEUE = 8
_PWM_TIMERS = 4
_I2C_LIMIT_HZ = 400_000
_BITS_PER_BYTE = 9
_RTC_MEMORY_BYTES = 2048
_ADC_READ_US = 100
_STUCK_BUS_US = 50_000

Reply = tuple[str, Any, int, int, int, list[int]]


class Chip:
    """Methods without an underscore, from `sleep` on, are the calls that guest/link.py makes."""

    def __init__(
        self, board: Circuit, cause: int, program: dict[str, bytes], pause: Callable[[], None]
    ) -> None:
        self._board = board
        self._kind = board.profile.chip
        self._cause = cause
        self._pause = pause
        self._files = FileCalls(board.flash, program, self._stall, board.chip_speed)
        self.hz = costs.USUAL_HZ
        self.now_us = 0  # since this boot
        self.due_us = 0  # control goes back to the board at this instant
        self.ended_by = 0  # the next boot's reset cause, once this one is over
        self.doing = "starting"  # the call under way
        self.stalled = False  # by the flash
        self.interrupted = False  # by Ctrl-C
        self.wake_levels: dict[int, int] = {}
        self._wake_by_ext0 = False
        self._pulled_up = 0
        self._held = 0
        self._outputs: set[int] = set()
        self._irq_levels: dict[int, set[int]] = {}
        self._irqs: list[int] = []
        self._pwm_timers = 0
        self._pwm_hz = 0
        self._pwm_duty = 0
        self._pwm_latched_us = 0  # when the last duty written has taken effect
        self._i2c = (-1, -1, _I2C_LIMIT_HZ)
        self._watchdog_us = _NEVER_US
        self._watchdog_due_us = _NEVER_US

    def exchange(self, now_us: int, name: str, arguments: Sequence[Any]) -> Reply:
        if self.ended_by:
            raise GreenletExit  # a `finally` must not reach the pins or the flash once the power is gone
        self.now_us = max(self.now_us, now_us)
        self.doing = name
        try:
            error, result = "", (getattr(self, name, None) or getattr(self._files, name))(*arguments)
        except (OSError, ValueError) as refusal:
            error, result = "OSError" if isinstance(refusal, OSError) else "ValueError", refusal.args
        if self.interrupted:
            self.interrupted = False
            error, result = "KeyboardInterrupt", (CTRL_C,)
        irqs, self._irqs = self._irqs, []
        return error, result, self.now_us, min(self.due_us, self._watchdog_due_us), self.levels(), irqs

    def levels(self) -> int:
        """A pin without its pull-up floats, which here reads as pressed."""
        return self._pulled_up & ~self._board.grounded

    def pulled_up_asleep(self) -> int:
        return self._pulled_up & self._held if self._kind.drops_pull_ups_asleep else self._pulled_up

    def edge(self, pin: int, level: int) -> None:
        """Interrupts wait in a short queue, and a flash operation merges each pin's into one."""
        merged = self.stalled and pin in self._irqs
        if level in self._irq_levels.get(pin, ()) and len(self._irqs) < _IRQ_QUEUE and not merged:
            self._irqs.append(pin)

    def spend(self, duration_us: int, until_interrupt: bool = False) -> int:
        """Returns what was left of it when an interrupt or Ctrl-C came."""
        if self.ended_by:
            raise GreenletExit  # from a `finally` in the flash; pausing there would never end
        end_us = self.now_us + duration_us
        while end_us >= min(self.due_us, self._watchdog_due_us):
            self.now_us = max(self.now_us, min(self.due_us, self._watchdog_due_us))
            if self.now_us >= self._watchdog_due_us:
                self._end(WATCHDOG_RESET)
            self._pause()
            if until_interrupt and (self._irqs or self.interrupted):
                return end_us - self.now_us
        self.now_us = end_us
        return 0

    def _stall(self, duration_us: int) -> None:
        self.stalled = True
        self.spend(duration_us)
        self.stalled = False

    def _end(self, cause: int) -> None:
        self.ended_by = cause
        self._pause()

    def sleep(self, us: int) -> None:
        self.spend(us, until_interrupt=True)

    def work(self, us: int) -> int:
        return self.spend(us, until_interrupt=True)

    def collect(self, us: int) -> None:
        """It is work in C, during which no handler runs."""
        self.spend(us)

    def python_costs(self) -> dict[str, int]:
        scaled = {kind: round(us * self._files.python_factor) for kind, us in costs.PYTHON_US.items()}
        return scaled if self._board.chip_speed else {}

    def garbage_bytes(self) -> dict[str, int]:
        return costs.GARBAGE_BYTES

    def freq(self, hz: int) -> None:
        """A chip can also run more slowly than 160 MHz, but there is no model of that."""
        if hz not in costs.PYTHON_FACTORS or (self._kind.name == "esp32c3" and hz > costs.USUAL_HZ):
            raise ValueError("the chip can't run at this frequency")
        self.hz, self._files.python_factor = hz, costs.PYTHON_FACTORS[hz]

    def randint(self, low: int, high: int) -> int:
        return self._board.random.randint(low, high)

    def pin_init(self, pin: int, output: bool, pull_up: bool, level: int | None) -> None:
        has_rare_pin = pin in self._kind.rare_pins and pin in self._board.profile.pins.values()
        if not (pin in self._kind.pins or has_rare_pin) or pin in self._kind.reserved:
            raise ValueError("invalid pin")
        if output:
            self._need_output(pin)
            self._outputs.add(pin)
            self.pin_write(pin, level or 0)
        if pull_up and pin not in self._kind.input_only:
            self._pulled_up |= 1 << pin

    def pin_hold(self, pin: int, hold: bool) -> None:
        self._held = self._held & ~(1 << pin) | hold << pin

    def pin_write(self, pin: int, level: int) -> None:
        if pin in self._outputs:
            self._board.display.drive(pin, level)
            self._board.cell.drive(pin, level)
            if pin == self._board.profile.pins["buzzer.pin"]:
                self._board.buzzer.drive(0, FULL_DUTY if level else 0)

    def pin_irq(self, pin: int, falling: bool, rising: bool) -> None:
        self._irq_levels[pin] = {level for level, wanted in enumerate((falling, rising)) if wanted}

    def adc_read_uv(self, pin: int) -> int:
        if pin not in self._kind.adc_pins:
            raise ValueError("invalid pin")
        self.spend(_ADC_READ_US)
        return self._board.cell.read_uv(pin)

    def pwm_open(self, pin: int, hz: int, duty: int) -> None:
        self._need_output(pin)
        self._pwm_timers += 1
        if self._pwm_timers > _PWM_TIMERS:
            raise ValueError("out of PWM timers")
        self.pwm(pin, hz, duty)

    def pwm(self, pin: int, hz: int, duty: int) -> None:
        if not isinstance(hz, int) or not 1 <= hz <= 40_000_000:
            raise ValueError("frequency must be from 1Hz to 40MHz")
        if not isinstance(duty, int) or not 0 <= duty <= FULL_DUTY:
            raise ValueError("duty_u16 must be from 0 to 65535")
        # As on MicroPython 1.27 and 1.28, a duty is dropped while the one before still waits for its period.
        if self.now_us >= self._pwm_latched_us:
            self._pwm_duty = duty
            self._pwm_latched_us = self.now_us + 1_000_000 // min(hz, self._pwm_hz or hz)
        self._pwm_hz = hz
        if pin == self._board.profile.pins["buzzer.pin"]:
            self._board.buzzer.drive(hz, self._pwm_duty)

    def pwm_close(self, pin: int) -> None:
        if pin == self._board.profile.pins["buzzer.pin"]:
            self._board.buzzer.stop_pwm()

    def _need_output(self, pin: int) -> None:
        if pin in self._kind.input_only:
            raise ValueError("pin can only be input")

    def i2c_open(self, bus: int, scl: int, sda: int, hz: int) -> None:
        if not 0 <= bus < self._kind.i2c_buses:
            raise ValueError(f"I2C({bus}) doesn't exist")
        if hz > _I2C_LIMIT_HZ:
            raise ValueError("the panel's limit is 400 kHz")
        self._i2c = (scl, sda, hz)

    def i2c_scan(self) -> list[int]:
        return [address for address in range(8, 0x78) if self._board.display.answers(*self._i2c[:2], address)]

    def i2c_write(self, address: int, data: str) -> None:
        self._transfer(address, len(data) // 2)
        self._board.oled.receive(bytes.fromhex(data))

    def i2c_read(self, address: int, count: int) -> str:
        self._transfer(address, count)
        return (bytes([self._board.oled.read_status()]) * count).hex()

    def _transfer(self, address: int, count: int) -> None:
        scl, sda, hz = self._i2c
        display = self._board.display
        if display.bus_stuck:
            self.spend(_STUCK_BUS_US)
            raise OSError(errno.ETIMEDOUT)
        count = 1 + count if display.answers(scl, sda, address) else 1
        self.spend(-(-count * _BITS_PER_BYTE * 1_000_000 // hz))
        if not display.answers(scl, sda, address):
            raise OSError(errno.ENODEV)
        display.oled.bytes_received += count

    def watchdog(self, timeout_ms: int) -> None:
        if timeout_ms <= 0:
            raise ValueError("WDT timeout too short")
        self._watchdog_us = timeout_ms * 1000
        self.feed()

    def feed(self) -> None:
        self._watchdog_due_us = self.now_us + self._watchdog_us

    def rtc_memory(self, data: str | None) -> str:
        if data is not None:
            if len(data) // 2 > _RTC_MEMORY_BYTES:
                raise ValueError("buffer too long")
            self._board.rtc_memory = bytes.fromhex(data)
        return self._board.rtc_memory.hex()

    def reset_cause(self) -> int:
        return self._cause

    def reset(self) -> None:
        self._end(HARD_RESET)

    def has_ext0(self) -> bool:
        return self._kind.has_ext0

    def wake_on(self, by_ext0: bool, pins: list[int], level: bool) -> None:
        if not self._kind.wake_pins.issuperset(pins):
            raise ValueError("invalid pin")
        self._wake_by_ext0 = by_ext0
        self.wake_levels = dict.fromkeys(pins, int(level))

    def deepsleep(self) -> None:
        if self.wake_levels and self._kind.has_ext0 and not self._wake_by_ext0:
            raise ValueError("DEEPSLEEP with gpio pins not supported on this chip")
        self._end(DEEP_SLEEP)
