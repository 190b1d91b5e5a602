"""What the page is told."""

from itertools import chain
from pathlib import Path
from typing import Any

from iorender.config.choices import mode_name
from iorender.config.job import Job
from iorender.config.preset import PARTICLE_KINDS
from iorender.config.schema import preset_schema
from iorender.config.style_files import style_names
from iorender.core.geometry import Box
from iorender.deliver.outputs import makes_text
from iorender.deliver.targets import known_targets
from iorender.deliver.vectors import pixel_maker
from iorender.formats.output import format_named
from iorender.preview.controls import groups_of, values_of
from iorender.preview.events import Events
from iorender.preview.exports import export_of
from iorender.preview.overrides import FONT_KEYS, LIST_KEYS, UPLOAD_KEYS, attached
from iorender.preview.session import Session
from iorender.preview.tiles import NONE, Tiles
from iorender.preview.uploads import FONT_ENDINGS, PICTURE_ENDINGS, families
from iorender.preview.view import FRAMES, KIT, formats_for, is_still, targets_of
from iorender.rendering.compositor import Compositor


def catalogue() -> dict[str, Any]:
    """What does not change while the preview runs."""
    return {
        "schema": preset_schema(),
        "families": families(),
        "particles": PARTICLE_KINDS,
        "endings": {key: FONT_ENDINGS if key in FONT_KEYS else PICTURE_ENDINGS for key in UPLOAD_KEYS},
        "styles": style_names(),
        "fonts": FONT_KEYS,
        "lists": LIST_KEYS,
    }


def state_of(session: Session) -> dict[str, Any]:
    document, playback, settings = session.document, session.playback, session.settings()
    options, compositor, events, groups = session.job.options, session.compositor, Events(session), groups_of(session)
    main, gone = compositor.timeline.main, ["The preset has been deleted. Save writes it again."]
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
        "error": session.error,
        "problems": [] if session.unreadable else session.problems,
        "notices": gone * document.deleted + session.notices,
        "groups": groups,
        "values": values_of(session, list(chain(*groups.values()))),
        "files": {key: [Path(name).name for name in attached(settings, key)] for key in UPLOAD_KEYS},
        "styles": style_names(),
        "colours": list(map(str, main.scene.scene_colours)),
        "chosen": {
            "scene": options.scene,
            "mode": mode_name(options.mode),
            "intro": options.intro or NONE,
            "outro": options.outro or NONE,
            "seed": str(options.seed),
        },
        "seedPage": session.view.seed_page,
        "targets": list(known_targets(options.targets)),
        "for": [target.name for target in targets_of(settings)],
        "target": _target(session),
        "size": compositor.size,
        "transparent": compositor.layout.background.alpha < 255,
        "slots": {} if compositor.job.for_chat else slot_boxes(compositor),
        "seconds": float(compositor.seconds),
        "scene": [float(main.start), float(main.end)],
        "stretches": [
            {"start": float(stretch.start), "phase": stretch.phase, "scene": stretch.run.name, "mode": stretch.mode}
            for stretch in compositor.timeline.stretches
        ],
        "speed": float(playback.speed),
        "fps": float(playback.fps / playback.speed) if options.for_ or options.fps else 60,
        "pointer": events.scene and events.scene.pointer._asdict(),
        "marks": events.described(),
        "examples": events.are_examples,
        "export": _export(session),
    }


def tiles_of(session: Session, key: str) -> list[dict[str, Any]]:
    tiles = Tiles(session)
    return tiles.described(key) if key in tiles.choices() else []


def _target(session: Session) -> dict[str, Any] | None:
    if (target := session.file.target) is None:
        return None
    rules = target.rules
    return {
        "name": target.name,
        "limit": min(filter(None, [rules.max_size, session.job.options.max_size]), default=None),
        "chat": rules.chat,
        "sizes": list(map(str, rules.sizes)),
    }


def slot_boxes(compositor: Compositor) -> dict[str, list[float]]:
    """Each one's left, top, width and height, in percent."""
    composition, timeline, canvas = compositor.layout.composition, compositor.timeline, compositor.size
    boxes: dict[str, Box] = {"artwork": composition.artwork.box}
    boxes |= {"photo": composition.photo.box} if composition.photo else {}
    boxes |= {words.name: words.slot.box for words in composition.words_under(timeline.lowest(timeline.main))}
    return {
        slot: [100 * pixels / side for pixels, side in zip((*box[:2], *box.size), (*canvas, *canvas), strict=True)]
        for slot, box in boxes.items()
    }


def _export(session: Session) -> dict[str, Any]:
    export, offered = export_of(session), formats_for(targets_of(session.settings()))
    formats = [name for name in offered if name in (FRAMES, KIT, export.format) or _suits(name, session.job)]
    return {
        "formats": formats,
        "format": export.format,
        "still": is_still(export.format),
        "at": session.view.at,
        "name": export.download_name,
        "command": export.command,
        "stamp": export.stamp,
    }


def _suits(name: str, job: Job) -> bool:
    """Whether the job makes what a format holds: characters for text, and outlines for vectors."""
    format = format_named(name)
    if "text" in format.takes:
        return makes_text(job)
    return not (format.is_vector and pixel_maker(job))
