"""Settings that are valid but did nothing in this job, which a user would want to know."""

from collections.abc import Iterator

from iorender.config.choices import table_owner
from iorender.config.job import Job
from iorender.config.options import TOP_LEVEL_KEYS
from iorender.config.style_files import DEFAULT_STYLE
from iorender.core.colour import WHITE
from iorender.core.registry import EFFECTS, FORMATS, SCENES
from iorender.deliver.planned import Plan, PlannedFile
from iorender.deliver.summary import Summary
from iorender.layout.background import tint_of
from iorender.layout.layout import lay_out

# These have things of their own to colour, beside the artwork.
COLOURED_SCENES = {"apple", "balloons", "fireworks", "hat", "metaball", "pile"}


def unused_settings(plan: Plan, summary: Summary) -> Iterator[str]:
    """Yield a notice for each setting that had no effect. In a story, it must have had none in any shot."""
    first, *others = (list(_unused_in(job, plan, summary)) for job in plan.job.shots or [plan.job])
    yield from (notice for notice in first if all(notice in notices for notices in others))


def _unused_in(job: Job, plan: Plan, summary: Summary) -> Iterator[str]:
    options, is_story = job.options, bool(plan.job.shots)
    given = job.overridden - ({"sound"} if not options.sound else set())
    shown = {name for entry in summary["timeline"] for name in (entry["scene"], *entry["mode"].split(","))}
    used = [entry for entry in job.entries if entry.name in shown]
    has_logo = "logo" in job.assets or bool(options.partner)
    needs: dict[str, str] = {}

    read = {key for file in plan.files for key in file.output.format.reads}
    for key in sorted(given.intersection({"sound", "at", "plays", "matte"}) - read) if not options.for_ else ():
        endings = [f".{name}" for name, entry in FORMATS.items() if key in entry.load().reads]
        needs[key] = f"an output ending in {' or '.join(endings)}"
    if "link" in given and "link" not in read:
        needs["link"] = "an output ending in .zip, or --for html5-ad"
    if "matte" in given and not options.for_ and (options.background_colour or WHITE).alpha == 255:
        needs["matte"] = "a GIF with --background transparent"
    elif has_logo or options.still_words:
        # Their colours are chosen to show on it.
        needs.pop("matte", None)
    if "font" in given and not (options.text or options.number or options.still_words or has_logo or options.sprite):
        needs["font"] = "--text, --headline, --caption or --button"
    if "layout" in given and options.layout.position != "center" and (options.still_words or options.photo):
        needs["layout.position"] = "the artwork alone; place it with layout.artwork.box"
    if "icon" in given and not any(file.job.for_chat for file in plan.files):
        needs["icon"] = "an emoji or sticker target, such as --for slack-emoji"
    if "logo_on_dark" in given and not is_story and not any(map(_shows_dark_logo, plan.files)):
        has_own_colours = "logo" in job.assets and isinstance(options.logo_color, str)
        needs["logo_on_dark"] = (
            "a dark background or --for readme-dark" if has_own_colours else "--logo, in its own colours"
        )
    if "emphasis" in given and options.emphasis and "headline" not in options.still_words:
        needs["emphasis"] = "--headline"
    if "reveal" in given and not (options.still_words and (options.intro or options.outro or is_story)):
        needs["reveal"] = "words, and --intro, --outro or [[shots]]"
    if not is_story:
        needs |= dict.fromkeys(
            sorted(given & ({"transition"} if options.music else {"transition", "bpm"})), "[[shots]]"
        )
    if "music_start" in given and not options.music:
        needs["music_start"] = "--music"
    if "pieces" in given and options.pieces != "auto" and not (has_logo or options.icon):
        needs["pieces"] = "--logo"
    if "logo_color" in given and not (has_logo or options.sprite or options.icon):
        needs["logo_color"] = "--logo or --sprite; --colors is for text and the I/O logo"

    read = {key for entry in used for key in getattr(entry.load(), "reads", ())}
    for key in sorted(given.intersection({"taps", "sprite", "old_logo"}) - read):
        readers = [name for name, entry in SCENES.items() if entry.usable and key in entry.load().reads]
        needs[key] = f"the {' or '.join(readers)} scene"
    for key in sorted(given - TOP_LEVEL_KEYS):
        if (owner := table_owner(key)) and owner not in used:
            needs[key] = f"--mode {owner.name}" if owner.name in EFFECTS else f"the {owner.name} scene"
    for entry in (job.scene, *job.passes):
        needs |= entry.load().unused(options.table(entry), given)
    yield from (f"{key} has no effect here; it needs {need}" for key, need in needs.items())
    if "colors" in given and options.colors and not is_story and not _colours_are_used(job, shown):
        yield "colors has no effect here, as the logo has colours of its own; --logo-color gives it one colour"


def _shows_dark_logo(file: PlannedFile) -> bool:
    artwork = lay_out(file.job).artwork
    return bool(artwork and artwork.logo and artwork.logo.logos[0].asset == file.job.assets.get("logo_on_dark"))


def _colours_are_used(job: Job, shown: set[str]) -> bool:
    """Whether anything takes the job's colours. `shown` names its scenes and passes."""
    options = job.options
    # A plugin may use them for anything.
    coloured_scenes = {name for name in shown if name in SCENES} - (SCENES.built_in.keys() - COLOURED_SCENES)
    has_words = (options.text or "").strip() or "button" in options.still_words
    tinted = options.headline is not None and options.background is None and tint_of(options.colors or ())
    is_styled = options.style != DEFAULT_STYLE or options.theme is not None
    if "logo" not in job.assets or has_words or is_styled or tinted or coloured_scenes:
        return True
    from iorender.artwork.logo import load_logo

    def takes_colour(key: str) -> bool:
        return load_logo(job.assets[key], job.assets.get("font")).takes_colour

    confetti = takes_colour("particles") if "particles" in job.assets else "confetti" in str(options.particles).lower()
    return confetti or (takes_colour("logo") and isinstance(options.logo_color, str))
