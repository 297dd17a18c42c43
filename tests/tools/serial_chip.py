"""A board at the end of a USB cable, for a browser: its reset circuit, its bootloader, and MicroPython.

The bootloader follows Espressif's description of the serial protocol, and the source of esptool-js 0.7.
"""

import contextlib
import hashlib
import json
import socket
import struct
import threading
import zlib

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.tools.bootloader import ERASED, FILES_AT

# Web Serial, as its specification has it, over a WebSocket. A closed socket is a pulled cable.
WEB_SERIAL = """
const lost = () => new DOMException("The device has been lost.", "NetworkError");
class Port {
  #socket; #readable; #writable; #incoming; #isLost;
  getInfo() { return { usbVendorId: 0x10c4, usbProductId: 0xea60 }; }
  async open() {
    if (this.#socket) throw new DOMException("The port is already open.", "InvalidStateError");
    const socket = (this.#socket = new WebSocket(window.cable));
    socket.binaryType = "arraybuffer";
    this.#isLost = false;
    socket.onmessage = ({ data }) => this.readable && this.#incoming.enqueue(new Uint8Array(data));
    await new Promise((resolve, reject) => Object.assign(socket, { onopen: resolve, onerror: reject }));
    socket.onclose = () => {
      this.#isLost = true;
      if (this.#readable) this.#incoming.error(lost());
      this.#readable = this.#writable = null;
    };
  }
  get readable() {
    if (!this.#socket || this.#isLost) return null;
    return (this.#readable ??= new ReadableStream({
      start: (incoming) => { this.#incoming = incoming; },
      cancel: () => { this.#readable = null; },
    }));
  }
  get writable() {
    if (!this.#socket || this.#isLost) return null;
    return (this.#writable ??= new WritableStream({ write: (data) => this.#send(data) }));
  }
  async setSignals(signals) { this.#send(JSON.stringify(signals)); }
  async close() {
    if (!this.#socket) throw new DOMException("The port is already closed.", "InvalidStateError");
    if (this.#readable?.locked || this.#writable?.locked) throw new TypeError("Cannot close a locked stream");
    const socket = this.#socket;
    this.#socket = this.#readable = this.#writable = socket.onmessage = null;
    if (!this.#isLost) await new Promise((resolve) => { socket.onclose = resolve; socket.close(); });
  }
  #send(data) {
    if (this.#isLost) throw lost();
    this.#socket.send(data);
  }
}
const port = new Port();
navigator.serial.requestPort = async () => port;
"""

_MEM_END, _SYNC, _READ_REG, _DEFL_BEGIN, _DEFL_DATA, _MD5 = 0x06, 0x08, 0x0A, 0x10, 0x11, 0x13
_SECURITY_INFO, _ERASE, _READ_FLASH = 0x14, 0xD0, 0xD2
_ESP32_MAGIC = {0x40001000: 0x00F01D83}  # every other register reads 0, so an SPI command is done at once
_INVALID_MESSAGE = 5


class SerialChip:
    """The flash's first 2 MB are here. The rest is the file system of `usb`, a loopback."""

    def __init__(self, usb, chip, image=b""):
        self.usb = usb
        self.state = "running"  # or "asleep", "held in reset", "bootloader" or "stub"
        self.has_reset_circuit = True
        self.loses_a_bit = False  # of what is written to its flash
        self.erases = 0
        self.start = (ERASED[: chip.image_offset] + image).ljust(FILES_AT, b"\xff")
        self._chip = chip
        self._micropython = None
        self._server = serve(self._serve, "127.0.0.1", 0, compression=None)
        self.address = f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self):
        self._server.shutdown()

    def contents(self):
        return self.start + self.usb.image.read_bytes()

    def _serve(self, browser):
        self._browser, self._frames = browser, b""
        self._signals = {"dataTerminalReady": True, "requestToSend": True}
        with contextlib.suppress(ConnectionClosed, OSError):
            for message in browser:
                if isinstance(message, str):
                    self._follow(json.loads(message))
                elif self.state in ("bootloader", "stub"):
                    self._to_bootloader(message)
                elif self.state == "running" and b"MicroPython v" in self.start:
                    self._to_micropython(message)
        self._stop_micropython()

    def _follow(self, signals):
        """RTS alone holds the chip in reset. DTR alone, as it comes out, chooses the bootloader."""
        self._signals |= signals
        dtr, rts = self._signals["dataTerminalReady"], self._signals["requestToSend"]
        if self.has_reset_circuit and rts and not dtr:
            self.state = "held in reset"
            self._stop_micropython()
        elif self.state == "held in reset":
            self.state, self._frames = "bootloader" if dtr and not rts else "running", b""

    def _to_micropython(self, data):
        if not self._micropython:
            self._micropython = socket.create_connection(("127.0.0.1", int(self.usb.port.rpartition(":")[2])))
            self._micropython.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=self._relay, args=(self._micropython, self._browser), daemon=True).start()
        self._micropython.sendall(data)

    def _relay(self, micropython, browser):
        with micropython, contextlib.suppress(ConnectionClosed, OSError):
            while data := micropython.recv(4096):
                browser.send(data)
        if self._micropython is micropython:  # the loopback has pulled the cable
            browser.close()

    def _stop_micropython(self):
        micropython, self._micropython = self._micropython, None
        with contextlib.suppress(AttributeError, OSError):
            micropython.shutdown(socket.SHUT_RDWR)

    def _to_bootloader(self, data):
        *frames, self._frames = (self._frames + data).split(b"\xc0")
        for frame in frames:
            packet = frame.replace(b"\xdb\xdc", b"\xc0").replace(b"\xdb\xdd", b"\xdb")
            if len(packet) >= 8 and packet[0] == 0:  # a shorter one acknowledges a block that was read
                self._carry_out(packet[1], packet[8:])

    def _carry_out(self, command, data):
        if command == _SYNC:
            for _ in range(8):
                self._answer(command, value=0 if self.state == "stub" else 0x20120707)
        elif command == _READ_REG:
            self._answer(command, value=_ESP32_MAGIC.get(int.from_bytes(data, "little"), 0))
        elif command == _SECURITY_INFO and self._chip.name != "esp32":
            self._answer(command, struct.pack("<12xII", self._chip.image_id, 0))
        elif command == _SECURITY_INFO or (command >= _ERASE and self.state != "stub"):
            self._answer(command, error=_INVALID_MESSAGE)
        elif command == _MEM_END:
            self._answer(command)
            self.state = "stub"
            self._send(b"OHAI")
        elif command in (_READ_FLASH, _MD5):
            self._read(command, *struct.unpack_from("<II", data))
        else:
            self._write(command, data)
            self._answer(command)

    def _read(self, command, address, size):
        found = self.contents()[address : address + size]
        self._answer(command, hashlib.md5(found).digest() if command == _MD5 else b"")
        if command == _READ_FLASH:
            for at in range(0, size, 4096):
                self._send(found[at : at + 4096])
            self._send(hashlib.md5(found).digest())

    def _write(self, command, data):
        if command == _ERASE:
            self.erases += 1
            self._put(0, ERASED * 2)
        elif command == _DEFL_BEGIN:
            self._at, self._inflater = struct.unpack_from("<12xI", data)[0], zlib.decompressobj()
        elif command == _DEFL_DATA:
            piece = self._inflater.decompress(data[16:])
            self._put(self._at, bytes([piece[0] ^ self.loses_a_bit]) + piece[1:])
            self._at += len(piece)

    def _put(self, address, data):
        self.usb.wait_until_free()
        flash = bytearray(self.contents())
        flash[address : address + len(data)] = data
        self.start = bytes(flash[:FILES_AT])
        self.usb.image.write_bytes(flash[FILES_AT:])

    def _answer(self, command, data=b"", value=0, error=0):
        status = bytes([bool(error), error]).ljust(2 if self.state == "stub" else 4, b"\0")
        self._send(struct.pack("<BBHI", 1, command, len(data + status), value) + data + status)

    def _send(self, packet):
        escaped = packet.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc")
        self._browser.send(b"\xc0" + escaped + b"\xc0")
