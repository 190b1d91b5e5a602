"""Small films of the artwork in each scene, mode, intro, outro and seed, to choose among by eye."""

import hashlib
import pickle
from fractions import Fraction
from pathlib import Path
from typing import Any

from iorender.config.choices import mode_name, mode_names, read_mode, transition_names
from iorender.config.job import Job
from iorender.config.options import parse_options
from iorender.config.preset import Settings, merged
from iorender.core.errors import InputError
from iorender.core.registry import EFFECTS, SCENES
from iorender.formats.format import Encoding
from iorender.formats.output import format_named
from iorender.preview.renders import Download
from iorender.preview.session import Session
from iorender.rendering.clip import clip_of
from iorender.rendering.compositor import Compositor

SIZE = "224x140"
FPS, MOST_FRAMES, QUALITY = 20, 120, 90
TRANSITION_SECONDS = 2.4
SEEDS_SHOWN = 12
NONE = "none"
# Words and photos could not be read at this size, so a tile is of the artwork alone.
ARTWORK_KEYS = ("scene", "mode", "seed", "background", "colors", "logo", "logo_color", "outline", "text", "font")
ASSET_KEYS = ("logo", "logo_on_dark", "old_logo", "partner", "font", "sprite", "background")


class Tiles:
    def __init__(self, session: Session) -> None:
        self.job, self.seed_page = session.compositor.job, session.view.seed_page
        self.given = self.job.options.settings()
        self.assets = {key: asset for key, asset in self.job.assets.items() if key.partition("[")[0] in ASSET_KEYS}

    def choices(self) -> dict[str, list[str]]:
        """By the key that they set."""
        transitions = [NONE, *transition_names()]
        first = (self.job.options.seed // SEEDS_SHOWN + self.seed_page) * SEEDS_SHOWN
        return {
            "scene": [name for name, entry in SCENES.items() if entry.usable],
            "mode": [name for name in mode_names() if name not in EFFECTS or EFFECTS[name].usable],
            "intro": transitions,
            "outro": transitions,
            "seed": [str(seed) for seed in range(first, min(first + SEEDS_SHOWN, 2**63))],
        }

    def described(self, key: str) -> list[dict[str, Any]]:
        """For the page. A tile's `look` changes only when its film does."""
        registry = EFFECTS if key == "mode" else SCENES
        return [
            {
                "name": name,
                "look": self.look(key, name),
                "about": registry[name].description if name in registry else "",
            }
            for name in self.choices()[key]
        ]

    def look(self, key: str, name: str) -> str:
        digests = [(asset.digest, asset.pieces) for asset in self.assets.values()]
        return hashlib.sha256(ascii([self._settings(key, name), digests, self.job.for_chat]).encode()).hexdigest()[:16]

    def job_for(self, key: str, name: str) -> Job:
        if name not in self.choices().get(key, ()):
            raise InputError("there is no such tile")
        return Job("tile", parse_options(self._settings(key, name)), self.assets, for_chat=self.job.for_chat)

    def _settings(self, key: str, name: str) -> Settings:
        # Only a seed's tile plays the user's own take, so that a tap does not redraw all the others.
        kept = (*ARTWORK_KEYS, *ASSET_KEYS, *(("taps", "duration", "loop", "codes") if key == "seed" else ()))
        settings = {each: self.given[each] for each in kept if each in self.given} | {"size": SIZE}
        settings |= {"scene": self.job.scene.name, "mode": mode_name(self.job.options.mode)}
        if key in ("intro", "outro"):
            settings |= {"scene": "still", "duration": TRANSITION_SECONDS}
        settings |= {key: name} if name != NONE else {}
        scenes = [SCENES[settings[each]] for each in ("scene", "intro", "outro") if each in settings]
        for entry in (*scenes, *(EFFECTS[each] for each in read_mode(settings["mode"]))):
            table = entry.name.replace("-", "_")
            unset = dict.fromkeys([*entry.load().in_pixels, *["taps"] * (key != "seed")])
            if own := merged(self.given.get(table, {}), unset):
                settings[table] = own
        return settings


def draw_tile(folder: Path, packed_job: bytes, moving: bool) -> Download:
    """A GIF. One that is not `moving` is a moment from the middle of the motion."""
    compositor = Compositor(pickle.loads(packed_job))
    seconds, options = compositor.seconds, compositor.job.options
    moment = seconds * Fraction(*((1, 5) if options.intro else (4, 5) if options.outro else (1, 3)))
    clip = clip_of(compositor, min(Fraction(FPS), MOST_FRAMES / seconds), None if moving else moment)
    format_named("gif").write(clip, path := folder / "tile.gif", Encoding(QUALITY))
    return Download(path.read_bytes())
