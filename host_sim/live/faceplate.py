"""Draws the box, laid out as the printed case is."""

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
_KEY_NAMES = {"go": "Space", "plus": "Right", "minus": "Left", "back": "Bksp"}


def _px(point: Point) -> Point:
    return _MARGIN + point[0] * _PX_PER_MM, _MARGIN + point[1] * _PX_PER_MM


def _draw_pixels(surface: pygame.Surface, place: pygame.Rect, picture: Image.Image, dim: bool) -> None:
    """At a whole zoom, so that they stay crisp."""
    zoom = max(1, min(place.width // WIDTH, place.height // HEIGHT))
    pixels = coloured(picture, 1, dim).convert("RGB")
    drawn = pygame.transform.scale_by(pygame.image.frombytes(pixels.tobytes(), pixels.size, "RGB"), zoom)
    surface.blit(drawn, drawn.get_rect(center=place.center))


class Faceplate:
    def __init__(self) -> None:
        pygame.font.init()
        self._face = face = read_face()
        self._case = pygame.Rect(_px((0, 0)), (face.size[0] * _PX_PER_MM, face.size[1] * _PX_PER_MM))
        self.size = (self._case.right + _MARGIN, self._case.bottom + _FOOTER)
        self.panel = pygame.Rect(0, 0, WIDTH * _PANEL_ZOOM, HEIGHT * _PANEL_ZOOM)
        self.panel.center = _px(face.panel_at)
        self._fonts = {size: pygame.Font(None, size) for size in (22, 30, 110)}
        # Where it was last drawn, in a window that may be of any size.
        self._scale, self._origin = 1.0, pygame.Vector2()

    def centre_of(self, button: str) -> Point:
        return _px(self._face.buttons[button].at)

    def button_at(self, point: Point) -> str | None:
        on_face = (pygame.Vector2(point) - self._origin) / self._scale
        near = (name for name in _CAPS if on_face.distance_to(self.centre_of(name)) <= self._radius(name))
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
        """As large as fits."""
        self._scale = min(surface.width / self.size[0], surface.height / self.size[1])
        size = pygame.Vector2(self.size) * self._scale
        self._origin = (surface.size - size) // 2
        whole = pygame.Surface(self.size)
        self._draw_case(whole, sounding, down, footer)
        surface.fill(_TABLE)
        surface.blit(pygame.transform.smoothscale(whole, size), self._origin)
        place = pygame.Rect(
            self._origin + pygame.Vector2(self.panel.topleft) * self._scale,
            pygame.Vector2(self.panel.size) * self._scale,
        )
        _draw_pixels(surface, place, picture, dim)

    def draw_panel_alone(
        self, surface: pygame.Surface, picture: Image.Image, dim: bool, caption: str
    ) -> None:
        surface.fill("black")
        _draw_pixels(surface, surface.get_rect(), picture, dim)
        self._write(surface, caption, 22, (surface.width / 2, surface.height - 12), _INK)

    def _draw_case(
        self, surface: pygame.Surface, sounding: bool, down: Collection[str], footer: list[str]
    ) -> None:
        face = self._face
        surface.fill(_TABLE)
        pygame.draw.rect(surface, _CASE, self._case, border_radius=round(face.corner_radius * _PX_PER_MM))
        pygame.draw.rect(surface, "black", self.panel.inflate(18, 18), border_radius=8)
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
        if words.width > surface.width:  # such as a warning with a long path
            words = pygame.transform.smoothscale_by(words, surface.width / words.width)
        surface.blit(words, words.get_rect(center=centre))
