"""All that a render depends on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from iorender.config.file_keys import names_file
from iorender.config.options import Options, full_model, parse_options
from iorender.config.problems import problems_in
from iorender.config.settings import merged
from iorender.config.shots import Shot, shot_key, shot_settings
from iorender.config.style_files import DEFAULT_STYLE, built_in_style, load_style, style_fonts
from iorender.core.assets import Asset
from iorender.core.errors import ProblemsError
from iorender.core.registry import EFFECTS, SCENES, Entry

if TYPE_CHECKING:
    from iorender.config.style import Style


@dataclass(frozen=True)
class Job:
    """A render's options and assets. It holds the assets' bytes, so it can be hashed and run on another machine."""

    name: str
    options: Options
    assets: Mapping[str, Asset] = field(default_factory=dict)
    inputs: tuple[Path, ...] = ()
    """The files that it was read from, which no output may replace."""
    overridden: frozenset[str] = frozenset()
    """The keys that were given over the preset."""
    notices: tuple[str, ...] = ()
    """What the user should know about how its files were read."""
    motion: float = 1
    """How much of its motion to keep. It is lowered where all of it would flash."""
    opens_at_rest: bool = False
    """Whether the first frame must be the resting picture, even with an intro."""
    in_series: bool = False
    """Whether its words or photo vary down a batch, so that its slots must not move with them."""
    stepped: bool = False
    """Whether it has so few frames a second that each should be a finished pose."""
    is_steady: bool = False
    """Whether a story does without its slow pushes, which cost a GIF most of its bytes."""
    for_chat: bool = False
    """Whether it is an emoji or a sticker: shown small, on a light theme and a dark one."""
    contained: bool = False
    """Whether nothing may leave the canvas, not even particles, props, an intro or an outro."""
    own_scene: Entry | None = None
    own_passes: tuple[Entry, ...] = ()
    """With `own_scene`: classes that are in no registry, in place of the options' mode and scene."""
    shot: Shot | None = None
    """Its part in a story, if it is one shot of one."""

    @cached_property
    def shots(self) -> tuple["Job", ...]:
        """Each of a story's shots as a job of its own, before it is directed. Empty if it is no story."""
        return tuple(map(self._shot_job, range(1, len(self.options.shots) + 1)))

    def _shot_job(self, number: int) -> "Job":
        """Return one shot, counted from 1. Among the story's assets, its own go by keys such as shots[2].photo."""
        own, prefix = self.options.shots[number - 1], shot_key(number, "")
        options = parse_options(shot_settings(self.options.settings(), own))
        held = {**self.assets, **{key.removeprefix(prefix): asset for key, asset in self.assets.items()}}
        keys = *options.input_files, *options.fonts, *style_fonts(options.style, held.get("style"))
        return replace(
            self,
            options=options,
            assets={key: held[key] for key in keys if key in held},
            opens_at_rest=False,
            in_series=False,
            own_scene=None if "scene" in own else self.own_scene,
            own_passes=() if "mode" in own else self.own_passes,
        )

    @property
    def scene(self) -> Entry:
        return self.own_scene or SCENES[self.options.scene]

    @property
    def only_moves_artwork(self) -> bool:
        """Whether its scene is known to have nothing to draw without the artwork."""
        if SCENES.built_in.get(self.scene.name) is not self.scene:
            return False
        scene = self.scene.load()
        has_number = "number" in scene.reads and (self.options.number or "").strip()
        return not has_number and (scene.needs_artwork or not scene.has_scenery)

    @property
    def style(self) -> "Style | None":
        """Its style, with the values for its shape. None for artwork alone in the default one, which needs no file."""
        options, name, area = self.options, self.options.style, self.options.layout.safe_area or (0, 0, 1, 1)
        is_bare = not (options.has_slots or options.theme) and (options.has_artwork or not options.still_words)
        if name == DEFAULT_STYLE and is_bare and not self.shot:
            return None
        from iorender.config.lengths import shape_of

        asset = self.assets.get("style") or built_in_style(DEFAULT_STYLE if names_file("style", name) else name)
        shape = shape_of(options.size.width * area[2] / (options.size.height * area[3]))
        style = load_style(asset, shape, options.theme)
        hero_page = style.story.hero_background if options.background is None else None
        page = self.shot and (self.shot.page or (hero_page if self.shot.is_hero else None))
        return style.model_copy(update={"background": page}) if page else style

    @property
    def passes(self) -> tuple[Entry, ...]:
        return self.own_passes or tuple(EFFECTS[name] for name in self.options.mode)

    @property
    def entries(self) -> list[Entry]:
        """Every scene and pass that it names, those that only a tap code would unlock included."""
        names = [name for unlock in self.options.codes.values() for name in unlock.split(",")]
        unlockable = [SCENES.built_in.get(name) or EFFECTS.get(name) or SCENES.get(name) for name in names]
        transitions = [SCENES[name] for name in (self.options.intro, self.options.outro) if name]
        in_shots = (entry for shot in self.shots for entry in shot.entries)
        return list(dict.fromkeys([self.scene, *transitions, *self.passes, *filter(None, unlockable), *in_shots]))

    def changed(self, settings: Mapping[str, Any]) -> "Job":
        try:
            return replace(self, options=parse_options(merged(self.options.settings(), settings)))
        except ValidationError as error:
            raise ProblemsError(self.name, problems_in(error, full_model())) from None
