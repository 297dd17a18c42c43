"""`tabletimer web`: a page that runs the very bundle that gets flashed, on MicroPython for WebAssembly."""
