"""Draws the device, laid out as the printed case is."""

from collections.abc import Collection

import pygame
from PIL import Image

from boards.case.layout import Point, read_face
from host_sim.pictures import coloured
from host_sim.virtual.oled import HEIGHT, WIDTH

_PX_PER_MM = 5
_MARGIN = 10
_FOOTER = 50
# Larger than life, so that each of the panel's pixels is a whole number of the desktop's.
_PANEL_ZOOM = 3

_TABLE, _CASE, _INK, _PALE, _SOUND = "#2b2f36", "#ece9e2", "#4a4e57", "#c9ced6", "#f08c00"
_CAPS = {"go": "#d6293e", "plus": "#3a76b5", "minus": "#3a76b5", "back": "#6b7280"}
_KEY_NAMES = {"go": "Space", "plus": "Up", "minus": "Down", "back": "Bksp"}


def _px(point: Point) -> Point:
    return _MARGIN + point[0] * _PX_PER_MM, _MARGIN + point[1] * _PX_PER_MM


class Faceplate:
    def __init__(self) -> None:
        pygame.font.init()
        self._face = face = read_face()
        self._case = pygame.Rect(_px((0, 0)), (face.size[0] * _PX_PER_MM, face.size[1] * _PX_PER_MM))
        self.size = (self._case.right + _MARGIN, self._case.bottom + _FOOTER)
        self.panel = pygame.Rect(0, 0, WIDTH * _PANEL_ZOOM, HEIGHT * _PANEL_ZOOM)
        self.panel.center = _px(face.panel_at)
        self._fonts = {size: pygame.Font(None, size) for size in (22, 30, 110)}

    def centre_of(self, button: str) -> Point:
        return _px(self._face.buttons[button].at)

    def button_at(self, point: Point) -> str | None:
        near = (
            name
            for name in _CAPS
            if pygame.Vector2(point).distance_to(self.centre_of(name)) <= self._radius(name)
        )
        return next(near, None)

    def draw(
        self,
        surface: pygame.Surface,
        picture: Image.Image,
        dim: bool,
        sounding: bool,
        down: Collection[str],
        footer: list[str],
    ) -> None:
        face = self._face
        surface.fill(_TABLE)
        pygame.draw.rect(surface, _CASE, self._case, border_radius=round(face.corner_radius * _PX_PER_MM))
        pygame.draw.rect(surface, "black", self.panel.inflate(18, 18), border_radius=8)
        pixels = coloured(picture, _PANEL_ZOOM, dim).convert("RGB")
        surface.blit(pygame.image.frombytes(pixels.tobytes(), pixels.size, "RGB"), self.panel)
        for hole in face.sound_holes:
            pygame.draw.aacircle(
                surface, _SOUND if sounding else _INK, _px(hole), face.sound_hole / 2 * _PX_PER_MM
            )
        for mark in face.marks:
            outline = [_px(point) for point in mark]
            pygame.draw.polygon(surface, _INK, outline)
            pygame.draw.aalines(surface, _INK, True, outline)
        for name in _CAPS:
            self._draw_button(surface, name, name in down)
        for row, line in enumerate(footer):
            self._write(surface, line, 22, (self._case.centerx, self._case.bottom + 15 + 20 * row), _PALE)

    def _radius(self, button: str) -> float:
        return self._face.buttons[button].bezel / 2 * _PX_PER_MM

    def _draw_button(self, surface: pygame.Surface, name: str, down: bool) -> None:
        (x, y), radius = self.centre_of(name), self._radius(name)
        cap = pygame.Color(_CAPS[name])
        pygame.draw.aacircle(surface, "#22252b", (x, y), radius)
        pygame.draw.aacircle(surface, cap.lerp("black", 0.35), (x, y), radius * 0.88)
        if not down:
            y -= radius * 0.04
            pygame.draw.aacircle(surface, cap, (x, y), radius * 0.84)
        if name == "go":
            self._write(surface, "GO", 110, (x, y - 8), "white")
            y += 52
        self._write(surface, _KEY_NAMES[name], 22 if name == "back" else 30, (x, y), "white")

    def _write(self, surface: pygame.Surface, text: str, size: int, centre: Point, colour: str) -> None:
        words = self._fonts[size].render(text, True, colour)
        surface.blit(words, words.get_rect(center=centre))
