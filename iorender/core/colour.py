"""CSS colours as sRGB bytes."""

import colorsys
import re
from typing import NamedTuple

from iorender.core.errors import suggest

# What linear red, green and blue each add to luminance.
LUMINANCE = (0.2126, 0.7152, 0.0722)
LINEAR = tuple(level / 255 / 12.92 if level <= 10 else ((level / 255 + 0.055) / 1.055) ** 2.4 for level in range(256))


class Colour(NamedTuple):
    red: int
    green: int
    blue: int
    alpha: int = 255

    def __str__(self) -> str:
        return "#" + bytes(self if self.alpha < 255 else self[:3]).hex()

    @property
    def word(self) -> int:
        """Its four bytes as one number, as a packed pixel holds them."""
        return int.from_bytes(bytes(self), "little")

    @property
    def luminance(self) -> float:
        """WCAG's relative luminance."""
        return LUMINANCE[0] * LINEAR[self.red] + LUMINANCE[1] * LINEAR[self.green] + LUMINANCE[2] * LINEAR[self.blue]

    @property
    def hue(self) -> float:
        """Its HSV hue, in degrees."""
        return 360 * colorsys.rgb_to_hsv(*self[:3])[0]

    @property
    def chroma(self) -> int:
        """The spread of its channels."""
        return max(self[:3]) - min(self[:3])

    @property
    def is_clear(self) -> bool:
        """Whether it is more transparent than not, so that what is behind it counts for more."""
        return self.alpha < 128

    @property
    def dark(self) -> bool:
        """Whether white shows better on this colour than black does."""
        return not self.is_clear and self.luminance < 0.18

    def contrast(self, other: "Colour") -> float:
        darker, lighter = sorted((self.luminance, other.luminance))
        return (lighter + 0.05) / (darker + 0.05)

    def mixed(self, other: "Colour", amount: float) -> "Colour":
        return Colour(*(round(mine + (theirs - mine) * amount) for mine, theirs in zip(self, other, strict=True)))

    def faded(self, opacity: float) -> "Colour":
        return self._replace(alpha=round(self.alpha * opacity))


BLACK = Colour(0, 0, 0)
WHITE = Colour(255, 255, 255)
TRANSPARENT = Colour(0, 0, 0, 0)
PAPER = Colour(249, 249, 249)
NIGHT = Colour(22, 24, 29)
SLATE = Colour(124, 134, 152)


def ink_on(background: Colour) -> Colour:
    """A neutral colour for words. On an unknown page it is a grey that shows on both light and dark."""
    if background.is_clear:
        return Colour(117, 123, 135)
    return Colour(245, 246, 248) if background.dark else Colour(32, 35, 42)


def parse_colour(text: str) -> Colour:
    """Any CSS colour, clipped to sRGB as browsers do. Raises ValueError."""
    text = text.strip()
    # coloraide takes as long to import as numpy, and most colours are plain hex.
    if plain := re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{8})", text, re.IGNORECASE):
        return Colour(*bytes.fromhex(plain[1]))
    if re.fullmatch(r"#[0-9a-f]{3}", text, re.IGNORECASE):
        return Colour(*(17 * int(digit, 16) for digit in text[1:]))

    from coloraide import Color

    try:
        srgb = Color(text).convert("srgb").clip()
    except ValueError:
        from coloraide.css.color_names import name2val_map

        advice = suggest(text, name2val_map, 'use a CSS colour such as "#ff5a1f" or "teal"')
        raise ValueError(f'"{text}" is not a colour; {advice}') from None
    colour = Colour(*(round(255 * level) for level in (*srgb.coords(nans=False), srgb.alpha(nans=False))))
    return colour if colour.alpha else TRANSPARENT
