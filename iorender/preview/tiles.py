"""The choices that are made by eye, and the job that shows each."""

from pathlib import Path
from typing import Any

from iorender.config.choices import mode_name, mode_names, read_mode, transition_names
from iorender.config.file_keys import names_file
from iorender.config.job import Job
from iorender.config.options import parse_options
from iorender.config.settings import Settings, merged
from iorender.config.style_files import description_of, style_names
from iorender.core.errors import InputError
from iorender.core.registry import EFFECTS, SCENES
from iorender.preview.document import Edits, flattened
from iorender.preview.occasions import OCCASIONS, occasion_edits
from iorender.preview.session import Session
from iorender.preview.shots import routed
from iorender.preview.tile_pictures import CLOSE_UP_CANVAS, PAGE_TILE_KEYS, SIZE, fingerprint

TRANSITION_SECONDS = 2.4
SEEDS_SHOWN = 12
NONE = "none"
# Words and photos could not be read in a film of this size, so it is of the artwork alone.
ARTWORK_KEYS = ("scene", "mode", "seed", "background", "colors", "logo", "logo_color", "outline", "text", "font")
ASSET_KEYS = ("logo", "logo_on_dark", "old_logo", "partner", "font", "sprite", "background")


class Tiles:
    def __init__(self, session: Session) -> None:
        self.session, self.seed_page = session, session.view.seed_page
        self.job = session.page_job if session.story else session.compositor.job
        self.given = self.job.options.settings()
        self.assets = {key: asset for key, asset in self.job.assets.items() if key.partition("[")[0] in ASSET_KEYS}

    def choices(self) -> dict[str, list[str]]:
        """Return the tiles' names, by the key that they set."""
        transitions = [NONE, *transition_names()]
        first = (self.job.options.seed // SEEDS_SHOWN + self.seed_page) * SEEDS_SHOWN
        own = self.session.document.preset.settings.get("style")
        return {
            "style": [*[str(own)] * names_file("style", own), *style_names()],
            "occasion": [NONE, *OCCASIONS],
            # A shot without a scene is about its words.
            "scene": [NONE] * bool(self.session.story) + [name for name, entry in SCENES.items() if entry.usable],
            "mode": [name for name in mode_names() if name not in EFFECTS or EFFECTS[name].usable],
            "intro": transitions,
            "outro": transitions,
            "seed": [str(seed) for seed in range(first, min(first + SEEDS_SHOWN, 2**63))],
        }

    def described(self, key: str) -> list[dict[str, Any]]:
        """Return a key's tiles as the page shows them. A tile's `look` changes only when its picture does."""
        return [
            {"name": name, "label": Path(name).name, "look": self.look(key, name), "about": _about(key, name)}
            for name in self.choices()[key]
        ]

    def look(self, key: str, name: str) -> str:
        if key in PAGE_TILE_KEYS:
            session, target = self.session, self.session.file.target
            settings = session.settings(self._page_edits(key, name))
            digests = [(asset.digest, asset.pieces) for asset in session.job.assets.values()]
            facts: list[object] = [
                sorted(flattened(settings).items()),
                digests,
                target and target.name,
                session.shot_index,
            ]
        else:
            digests = [(asset.digest, asset.pieces) for asset in self.assets.values()]
            facts = [self._settings(key, name), digests, self.job.for_chat]
        return fingerprint(facts)

    def job_for(self, key: str, name: str) -> Job:
        if name not in self.choices().get(key, ()):
            raise InputError("there is no such tile")
        if key in PAGE_TILE_KEYS:
            return self.session.file_with(self._page_edits(key, name)).job
        return Job("tile", parse_options(self._settings(key, name)), self.assets, for_chat=self.job.for_chat)

    def _page_edits(self, key: str, name: str) -> Edits:
        """Return the edits of the picture as they would be with that choice."""
        edits = {each: value for each, value in self.session.shown_edits.items() if each != key}
        if key == "occasion":
            return edits | routed(self.session, occasion_edits(self.session, None if name == NONE else name))
        return edits if names_file(key, name) else edits | routed(self.session, {key: name})

    def _settings(self, key: str, name: str) -> Settings:
        # Only a seed's tile plays the user's own take, so that a tap does not redraw all the others.
        kept = (*ARTWORK_KEYS, *ASSET_KEYS, *(("taps", "duration", "loop", "codes") if key == "seed" else ()))
        settings = {each: self.given[each] for each in kept if each in self.given} | {"size": str(SIZE)}
        settings |= {"scene": self.job.scene.name, "mode": mode_name(self.job.options.mode)}
        if key == "mode":
            settings |= {"scene": "still", "duration": TRANSITION_SECONDS, "size": str(CLOSE_UP_CANVAS)}
        if key in ("intro", "outro") or (key, name) == ("scene", NONE):
            settings |= {"scene": "still", "duration": TRANSITION_SECONDS}
        settings |= {key: name} if name != NONE else {}
        scenes = [SCENES[settings[each]] for each in ("scene", "intro", "outro") if each in settings]
        for entry in (*scenes, *(EFFECTS[each] for each in read_mode(settings["mode"]))):
            table = entry.name.replace("-", "_")
            unset = dict.fromkeys([*entry.load().in_pixels, *["taps"] * (key != "seed")])
            if own := merged(self.given.get(table, {}), unset):
                settings[table] = own
        return settings


def _about(key: str, name: str) -> str:
    if key == "style":
        return "" if names_file(key, name) else description_of(name)
    registry = EFFECTS if key == "mode" else SCENES
    return registry[name].description if name in registry else ""
