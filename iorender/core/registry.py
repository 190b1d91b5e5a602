"""Every scene, pass, decoration and format by name. A class is imported only when it is used."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

from iorender.core.errors import InputError


@dataclass(frozen=True)
class Entry:
    name: str
    source: str | type
    """`module:Class`, or a caller's own class."""
    summary: str = ""

    def load(self) -> Any:
        return resolve_name(self.source) if isinstance(self.source, str) else self.source

    @property
    def description(self) -> str:
        return self.summary

    @property
    def usable(self) -> bool:
        return True


@dataclass(frozen=True)
class Plugin(Entry):
    """An entry point of another package. One that cannot be loaded says why, and harms nothing else."""

    package: str = ""
    version: str = ""
    contract: str = ""

    def load(self) -> Any:
        if isinstance(self._loaded, str):
            raise InputError(f'"{self.name}" is {self.description}; reinstall or remove that package')
        return self._loaded

    @property
    def description(self) -> str:
        if isinstance(self._loaded, str):
            return f"broken: {self.package} {self.version} cannot be loaded ({self._loaded})"
        return (self._loaded.__doc__ or "").strip().partition("\n")[0] or f"From {self.package}."

    @property
    def usable(self) -> bool:
        return not isinstance(self._loaded, str)

    @cached_property
    def _loaded(self) -> type | str:
        """The class, or what is wrong with it."""
        try:
            loaded = super().load()
        except (Exception, SystemExit) as error:  # an import can raise anything
            return f"{type(error).__name__}: {error}"
        contract = resolve_name(self.contract)
        if isinstance(loaded, type) and issubclass(loaded, contract):
            return loaded
        return f"{self.source} is not a subclass of iorender.{contract.__name__}"


class Registry(Mapping[str, Entry]):
    """The built-in entries, then those of an entry-point group. A plugin cannot take a built-in name."""

    def __init__(self, contract: str, group: str | None, *built_in: Entry) -> None:
        self.contract, self.group = contract, group
        self.built_in = {entry.name: entry for entry in built_in}

    def __getitem__(self, name: str) -> Entry:
        return self.built_in.get(name) or self._plugins[name]

    def __iter__(self) -> Iterator[str]:
        return iter([*self.built_in, *self._plugins])

    def __len__(self) -> int:
        return len(self.built_in) + len(self._plugins)

    @cached_property
    def _plugins(self) -> dict[str, Plugin]:
        if self.group is None:
            return {}
        from importlib.metadata import entry_points

        found = {}
        for point in sorted(entry_points(group=self.group), key=lambda point: point.name):
            package, version = (point.dist.name, point.dist.version) if point.dist else (point.module, "")
            name = point.name.lower()
            if name not in (HOME, *SCENES.built_in, *EFFECTS.built_in):
                found[name] = Plugin(name, point.value, "", package, version, self.contract)
        return found


HOME = "home"
"""The mode with no pass."""

SCENES = Registry(
    "iorender.scenes.scene:Scene",
    "iorender.scenes",
    Entry("tap", "iorender.scenes.tap:TapScene", "Tap a logo and watch it wobble."),
    Entry("tumble", "iorender.scenes.tumble:Tumble", "The pieces fall, collide, pile up and fly home."),
    Entry("melt", "iorender.scenes.melt:Melt", "The ink runs into drops that orbit and re-form."),
    Entry("dissolve", "iorender.scenes.dissolve:Dissolve", "It breaks into blocks that blow away and come back."),
    Entry("pop", "iorender.scenes.pop:Pop", "The pieces swell and settle in turn."),
    Entry("bounce", "iorender.scenes.bounce:Bounce", "The pieces hop in a wave."),
    Entry("spin", "iorender.scenes.spin:Spin", "It flips like a coin, or turns like a loader."),
    Entry("shine", "iorender.scenes.shine:Shine", "A glint crosses it."),
    Entry("draw", "iorender.scenes.draw:Draw", "The outlines draw themselves, then fill."),
    Entry("fade", "iorender.scenes.quiet:Fade", "It fades out and in; a quiet intro or outro."),
    Entry("rise", "iorender.scenes.quiet:Rise", "It floats up into place; a quiet intro or outro."),
    Entry("wipe", "iorender.scenes.quiet:Wipe", "A soft edge uncovers it; a quiet intro or outro."),
    Entry("morph", "iorender.scenes.morph:Morph", "An old logo turns into the new one."),
    Entry("balloons", "iorender.scenes.balloons:Balloons", "Balloons lift the pieces, and pop."),
    Entry("fireworks", "iorender.scenes.fireworks:Fireworks", "Shells burst, and the sparks gather into it."),
    Entry("still", "iorender.scenes.still:Still", "It holds still, for intros, particles and modes that move."),
    Entry("snowfall", "iorender.scenes.snowfall:Snowfall", "Snow settles on it, and it shakes the snow off."),
    Entry("hat", "iorender.scenes.hat:Hat", "A hat drops, and finds its seat."),
    Entry("pile", "iorender.scenes.pile:Pile", "Things rain down, bounce off it, heap up and drain away."),
    Entry("apple", "iorender.scenes.apple:Apple", "Drop an apple from a branch."),
    Entry("metaball", "iorender.scenes.metaball:Metaballs", "Set blobs of colour melting together."),
)

EFFECTS = Registry(
    "iorender.effects.effect:Effect",
    "iorender.effects",
    Entry("eightbit", "iorender.effects.eightbit:Eightbit"),
    Entry("ascii", "iorender.effects.ascii:Ascii"),
    Entry("killscreen", "iorender.effects.killscreen:Killscreen"),
    Entry("crt", "iorender.effects.crt:Crt"),
    Entry("halftone", "iorender.effects.halftone:Halftone"),
    Entry("dither", "iorender.effects.dither:Dither"),
    Entry("party", "iorender.effects.party:Party"),
)

DECORATIONS = Registry(
    "iorender.decorations.decoration:Decoration",
    None,
    Entry("arches", "iorender.decorations.arches:Arches"),
    Entry("arrow", "iorender.decorations.arrow:Arrow"),
    Entry("burst", "iorender.decorations.burst:Burst"),
    Entry("cursor", "iorender.decorations.cursor:Cursor"),
    Entry("dither", "iorender.decorations.dither:Dither"),
    Entry("dots", "iorender.decorations.dots:Dots"),
    Entry("grid", "iorender.decorations.grid:Grid"),
    Entry("highlight", "iorender.decorations.highlight:Highlight"),
    Entry("horizon", "iorender.decorations.horizon:Horizon"),
    Entry("sparkles", "iorender.decorations.sparkles:Sparkles"),
    Entry("stickers", "iorender.decorations.stickers:Stickers"),
    Entry("tiles", "iorender.decorations.tiles:Tiles"),
    Entry("window", "iorender.decorations.window:Window"),
)

# A format's name is its extension. The PNG sequence is asked for by a folder or a numbered name instead.
SEQUENCE = "png-sequence"
FORMATS = Registry(
    "iorender.formats.format:Format",
    None,
    Entry("gif", "iorender.formats.gif:Gif"),
    Entry("mp4", "iorender.formats.video:Mp4"),
    Entry("webm", "iorender.formats.video:Webm"),
    Entry("mov", "iorender.formats.video:Mov"),
    Entry("webp", "iorender.formats.webp:Webp"),
    Entry("apng", "iorender.formats.apng:Apng"),
    Entry("png", "iorender.formats.png:Png"),
    Entry("svg", "iorender.formats.vector.svg:Svg"),
    Entry("lottie.json", "iorender.formats.vector.lottie:LottieJson"),
    Entry("lottie", "iorender.formats.vector.lottie:DotLottie"),
    Entry("tgs", "iorender.formats.vector.lottie:Tgs"),
    Entry("zip", "iorender.formats.vector.html5_ad:Html5Ad"),
    Entry("txt", "iorender.formats.text:Text"),
    Entry("cast", "iorender.formats.text:Asciicast"),
    Entry("wav", "iorender.formats.wav:Wav"),
    Entry("json", "iorender.formats.trace:Trace"),
    Entry(SEQUENCE, "iorender.formats.sequence:PngSequence"),
)


def extensions() -> list[str]:
    return [name for name in FORMATS if name != SEQUENCE]
