"""What the page is told."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from iorender.config.choices import mode_name
from iorender.config.file_keys import PARTICLE_KINDS
from iorender.config.job import Job
from iorender.config.schema import preset_schema
from iorender.config.style_files import style_names
from iorender.core.colour import Colour
from iorender.deliver.outputs import makes_text
from iorender.deliver.targets import find_target, known_targets
from iorender.deliver.vectors import pixel_maker
from iorender.formats.output import format_named
from iorender.layout.inks import palette_of
from iorender.preview.controls import groups_of, problems_of, values_of
from iorender.preview.events import Events
from iorender.preview.exports import export_of
from iorender.preview.notes import notes_of, without_folders
from iorender.preview.occasions import occasion_of
from iorender.preview.overlays import slots_of
from iorender.preview.overrides import FONT_KEYS, LIST_KEYS, UPLOAD_KEYS, attached
from iorender.preview.session import Session
from iorender.preview.shots import settings_shown
from iorender.preview.sizes import family_of
from iorender.preview.sound import soundtrack_stamp
from iorender.preview.strip import strip_of
from iorender.preview.tiles import NONE, Tiles
from iorender.preview.uploads import endings_for, families
from iorender.preview.view import FRAMES, KIT, formats_for, is_still, target_names, targets_of

MOST_SWATCHES = 4


@cache
def catalogue() -> dict[str, Any]:
    """What does not change while the preview runs."""
    return {
        "schema": preset_schema(),
        "families": families(),
        "particles": PARTICLE_KINDS,
        "endings": {key: endings_for(key) for key in UPLOAD_KEYS},
        "styles": style_names(),
        "fonts": FONT_KEYS,
        "lists": LIST_KEYS,
    }


def state_of(session: Session) -> dict[str, Any]:
    document, playback, settings = session.document, session.playback, settings_shown(session)
    options, compositor = session.page_job.options, session.compositor
    events, groups = Events(session), groups_of(session)
    main, keys, export = compositor.timeline.main, list(chain(*groups.values())), _export(session)
    problems = [] if session.unreadable else problems_of(session)
    renderer, shots, selected = session.renderer, strip_of(session), session.shot_index
    start = shots[selected or 0]["start"] if shots else 0
    has_page = not (shots and selected is None)
    return {
        "revision": session.revision,
        "source": document.preset.source,
        "name": document.preset.name,
        "changed": session.changed,
        "unsaved": session.changed or document.preset.path is None,
        "can": {
            "undo": bool(session.history.past),
            "redo": bool(session.history.future),
            "revert": bool(session.edits),
        },
        "recovery": session.recovery and session.recovery.name,
        "error": session.error and without_folders(session, session.error),
        "problems": [(key, without_folders(session, message)) for key, message in problems],
        "notices": notes_of(session, export["format"], keys),
        "groups": groups,
        "values": values_of(session, keys),
        "files": {key: [Path(name).name for name in attached(settings, key)] for key in UPLOAD_KEYS},
        "fromBrand": {
            key: Path(name).name
            for key, name in options.input_files.items()
            if "brand" in settings and key not in settings
        },
        "colours": list(map(str, options.colors or _usual_colours(session))),
        "chosen": {
            "style": options.style,
            "occasion": occasion_of(session) or NONE,
            "scene": options.scene if "scene" in settings or not shots else NONE,
            "mode": mode_name(options.mode),
            "intro": options.intro or NONE,
            "outro": options.outro or NONE,
            "seed": str(options.seed),
        },
        "seedPage": session.view.seed_page,
        "targets": list(known_targets(options.targets)),
        "for": target_names(settings),
        "kit": [target.name for target in targets_of(settings)],
        "target": _target(session),
        "size": compositor.size,
        "transparent": session.is_transparent,
        "slots": slots_of(compositor) if has_page and not compositor.job.for_chat else {},
        "hasPieces": has_page and compositor.job.options.has_own_artwork,
        "soundtrack": soundtrack_stamp(session),
        "rest": shots[selected or 0]["rest"] if shots else float(renderer.rest),
        "shots": shots,
        "shot": selected if shots else None,
        "takesShots": not compositor.job.for_chat,
        "seconds": float(renderer.seconds),
        "scene": [start + float(main.start), start + float(main.end)],
        "stretches": [
            {"start": float(stretch.start), "phase": stretch.phase, "scene": stretch.run.name, "mode": stretch.mode}
            for stretch in ([] if shots else compositor.timeline.stretches)
        ],
        "speed": float(playback.speed),
        "fps": float(playback.fps / playback.speed) if options.for_ or options.fps else 60,
        "pointer": events.scene and events.scene.pointer._asdict(),
        "marks": events.described(),
        "examples": events.are_examples,
        "export": export,
    }


def tiles_of(session: Session, key: str) -> list[dict[str, Any]]:
    tiles = Tiles(session)
    return tiles.described(key) if key in tiles.choices() else []


def _usual_colours(session: Session) -> Sequence[Colour]:
    """Return the logo's hues, from which the page is coloured, or else the scene's own."""
    job = session.page_job
    hues = list(dict.fromkeys(palette_of(job).brand))[:MOST_SWATCHES] if "logo" in job.assets else []
    return hues or session.compositor.timeline.main.scene.scene_colours


def _target(session: Session) -> dict[str, Any] | None:
    if (target := session.file.target) is None:
        return None
    rules, family = target.rules, family_of(session)
    return {
        "name": target.name,
        "limit": min(filter(None, [rules.max_size, session.job.options.max_size]), default=None),
        "chat": rules.chat,
        "sizes": list(map(str, family.rules.sizes)) if family else [],
    }


def _export(session: Session) -> dict[str, Any]:
    export, offered = export_of(session), formats_for(targets_of(session.settings()))
    return {
        "formats": {name: _obstacle(name, session.job) for name in offered},
        "format": export.format,
        "still": is_still(export.format),
        "at": session.view.at,
        "name": export.download_name,
        "command": export.command,
        "stamp": export.stamp,
    }


def _obstacle(name: str, job: Job) -> str | None:
    """Return why the job cannot be written in a format, in a few words."""
    if name in (FRAMES, KIT):
        return None
    if "text" in (format := format_named(name)).takes:
        return None if makes_text(job) else "needs the ascii mode"
    target = find_target(format.target, job.options.targets).as_format(name) if format.target else None
    if target and "size" in job.overridden and target.size_fault(job.options.size):
        return f"needs the size {target.fit(job.options.size)}"
    maker = pixel_maker(job) if format.is_vector else None
    return f"{maker[1]} makes pixels" if maker else None
