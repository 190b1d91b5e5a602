"""What iorender makes of a logo: its pieces, symbol and colours, and how it is shown on each kind of page."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from iorender.artwork.logo import Logo
from iorender.config.job import Job
from iorender.config.preset import Preset
from iorender.config.settings import Settings
from iorender.core.colour import Colour
from iorender.core.errors import InputError, Problem, counted
from iorender.core.frame import Floats, Frame, Pixels, box_of
from iorender.core.geometry import Size
from iorender.core.labels import stretched
from iorender.deliver.planned import PlannedFile
from iorender.deliver.prepare import prepare
from iorender.layout.inks import palette_of
from iorender.layout.layout import lay_out
from iorender.layout.logos import logo_of
from iorender.rendering.compositor import Compositor

PAGE_SIZE, PIECES_ROOM = Size(480, 250), Size(1100, 300)
LOOKS: dict[str, Settings] = {
    "light": {"background": "#ffffff", "size": PAGE_SIZE},
    "dark": {"background": "#0d1117", "size": PAGE_SIZE},
    "emoji": {"background": None, "for": "slack-emoji"},
}
OVERRIDES = {
    "pieces": "--pieces whole | lockup | groups",
    "parts": "--pieces, --taps 1,2",
    "symbol": "--icon FILE",
    "colors": "--colors A,B",
    "light": "--logo-color original, --outline none",
    "dark": "--logo-on-dark FILE, --outline none",
    "emoji": "--icon FILE, --outline none",
}


@dataclass(frozen=True)
class Look:
    picture: Pixels
    changes: tuple[str, ...]
    """What was done to the logo's file, in words."""


@dataclass(frozen=True)
class Inspection:
    job: Job
    logo: Logo
    pieces: list[Frame]
    """The symbol's and then the name's, from left to right, each in its place on the whole."""
    colours: list[Colour]
    """The brand's in order of their use, and then the logo's greys."""
    leading: int
    """How many of the colours are the brand's."""
    looks: dict[str, Look]

    @property
    def symbol(self) -> Logo | None:
        return self.logo.mark or self.logo.mark_on_card

    def findings(self) -> dict[str, str]:
        """Return a sentence for each key of OVERRIDES."""
        pieces, rule = len(self.pieces), self.job.options.pieces
        joins = " Gentler scenes than tumble keep some together." * (rule == "auto" and pieces > 1)
        colour = f"{self.colours[0]} leads, on buttons and pages." if self.leading else "No hue, so pages are neutral."
        return {
            "pieces": f"{counted(pieces, 'piece')}, by the rule {rule}.{joins}",
            "parts": f"{counted(len(self.logo.parts), 'part')} to tap.",
            "symbol": "Shown alone where the name would be too small."
            if self.symbol
            else "None found beside a name, so it stays whole.",
            "colors": colour,
            **{name: " ".join(look.changes) or "Your file, unchanged." for name, look in self.looks.items()},
        }

    def summary(self) -> dict[str, Any]:
        """Return what `--json` prints. A box is left, top, right and bottom, as shares of the logo."""
        size, area = self.pieces[0].size, self.logo.symbol_area
        symbol = None if area is None else box_of(area & (self.logo.study[..., 3] > 2))
        return {
            "logo": self.logo.name,
            "aspect": round(self.logo.aspect, 3),
            "pieces": _numbered(np.divide([piece.box for piece in self.pieces], (*size, *size))),
            "parts": _numbered(self.logo.parts),
            "has_symbol": self.symbol is not None,
            "symbol": symbol and np.divide(symbol, self.logo.study.shape[1::-1] * 2).round(3).tolist(),
            "colors": list(map(str, self.colours)),
            "changes": {name: list(look.changes) for name, look in self.looks.items()},
            "overrides": OVERRIDES,
        }

    def brand_file(self) -> str:
        """Return a _brand.yml to start from, for the working folder."""

        def file(key: str, sample: str, given: str | None) -> str:
            name = given and json.dumps(Path(os.path.relpath(given)).as_posix(), ensure_ascii=False)
            return f"{key}: {name}" if name else f"# {key}: {sample}"

        options, roles = self.job.options, ("primary", "secondary", "tertiary")
        colours = [f'  {role}: "{each}"' for role, each in zip(roles, self.colours[: self.leading], strict=False)]
        lines = [
            "# Use it with --brand. Files are named from this file's folder.",
            "logo:",
            "  " + file("small", "icon.svg  # for emoji and stickers", options.icon),
            "  large:",
            "    " + file("light", "", options.logo),
            "    " + file("dark", "logo-on-dark.svg", options.logo_on_dark),
            "",
            *(["color:", *colours] if colours else ["# color:", '#   primary: "#ff5a1f"']),
            "",
            "# typography:",
            "#   base: Nunito  # an installed fontpkg family, or one with files under typography.fonts",
            "#   headings: Lora",
        ]
        return "\n".join(lines) + "\n"


def inspect_logo(settings: Settings, found: Sequence[Problem] = ()) -> Inspection:
    """Return what is found in the settings' logo. Raises ProblemsError as a render with them would."""
    preset = Preset("inspect", {"scene": "still"})
    job = prepare(preset, settings, found).job
    if not (logo := logo_of(job, "logo")):
        raise InputError("there is no logo to inspect; name its file, or give a --brand that has one")
    files = {name: prepare(preset, settings | look | {"output": None}).files[0] for name, look in LOOKS.items()}
    frames = (piece.frame.trimmed() for piece in logo.pieces(logo.fitted(*PIECES_ROOM)))
    pieces = [frame for frame in frames if not frame.box.empty]
    pieces.sort(key=lambda piece: (_is_in_name(piece, logo), piece.box.left + piece.box.right, piece.box.top))
    brand = list(dict.fromkeys(palette_of(job).brand))
    colours = list(dict.fromkeys([*brand, *logo.main_colours]))
    return Inspection(job, logo, pieces, colours, len(brand), {name: _look(file) for name, file in files.items()})


def _is_in_name(piece: Frame, logo: Logo) -> bool:
    if (symbol := logo.symbol_area) is None:
        return False
    ink = piece.crop(piece.size.box)
    return bool(stretched(symbol, ink)[ink[..., 3] > 0].mean() < 0.5)


def _look(file: PlannedFile) -> Look:
    compositor, layout, assets = Compositor(file.job), lay_out(file.job), file.job.assets
    shown = layout.artwork.logo if layout.artwork else None
    # The logo's own notices are about its file, not its page.
    notices = [notice for notice in (*file.notices, *layout.notices) if not (shown and notice in shown.notices)]
    subject = "your icon" if file.job.for_chat and "icon" in assets else "it"
    changes = [notice.replace(f"{assets['logo'].name} ", f"{subject} ") for notice in notices]
    if shown and "logo_on_dark" in assets and shown.asset == assets["logo_on_dark"]:
        changes.append("your logo for dark pages is used as it is")
    if layout.outline and layout.outline_style == "hairline":
        changes.append("it gets a hairline")
    # What follows a semicolon is the option, which is shown apart.
    sentences = (change.partition(";")[0] for change in changes)
    picture = compositor.picture(compositor.timeline.rest).full()
    return Look(picture, tuple(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences))


def _numbered(boxes: Floats) -> list[dict[str, Any]]:
    return [{"number": number, "box": box} for number, box in enumerate(boxes.round(3).tolist(), 1)]
