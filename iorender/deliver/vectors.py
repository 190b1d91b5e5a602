"""Whether a job can be a vector file, and what to say of the parts that cannot."""

from pathlib import Path

from iorender.config.job import Job
from iorender.config.shots import shot_key
from iorender.core.errors import InputError
from iorender.core.registry import SCENES
from iorender.deliver.flashes import FlashMeter
from iorender.deliver.planned import PlannedFile
from iorender.deliver.playback import Renderer, renderer_of
from iorender.deliver.screening import SUSPECT_SHARE, WARY, sparsest_grid
from iorender.formats.format import Format

# Keyframes are fitted to all of the frames at once, so memory grows with the length.
LONGEST = 60


def pixel_maker(job: Job) -> tuple[str, str] | None:
    """The key and the name of a pass or scene in the settings that makes pixels."""
    for number, shot in enumerate(job.shots, 1):
        if (found := pixel_maker(shot)) and found[0] in job.options.shots[number - 1]:
            return shot_key(number, found[0]), found[1]
    if job.passes:
        return "mode", job.passes[0].name
    transitions = {key: SCENES[name] for key in ("intro", "outro") if (name := getattr(job.options, key))}
    scenes = {"scene": job.scene, **transitions}
    return next(((key, entry.name) for key, entry in scenes.items() if entry.load().paints_pixels), None)


def makes_pixels(name: str, format: Format) -> str:
    return f"{name} makes pixels, which .{format.name} cannot hold; write {format.alternative}"


def vector_obstacle(renderer: Renderer, format: Format) -> str | None:
    """Why a job that has been laid out cannot be written in this format; None if it can."""
    if renderer.pixel_maker:
        return makes_pixels(renderer.pixel_maker, format)
    if renderer.seconds > LONGEST:
        length = f"it lasts {float(renderer.seconds):g} s, past the limit of {LONGEST} s for a vector file"
        return f"{length}; shorten --duration and let it loop, or write {format.alternative}"
    # Outlining a frame finds most of the bitmaps.
    renderer.outlines(renderer.rest)
    return _refused_bitmaps(renderer, format)


def can_be_vector(job: Job, format: Format) -> bool:
    if pixel_maker(job):
        return False
    if job.options.input_files.keys() - job.assets.keys():
        return True
    try:
        return vector_obstacle(renderer_of(job), format) is None
    except InputError:
        # The job has a mistake of its own, which is reported whatever its format.
        return True


def bitmap_notices(file: PlannedFile, renderer: Renderer) -> tuple[str, ...]:
    """A notice for each bitmap in the frames outlined so far. Raises InputError if the format takes none."""
    if refusal := _refused_bitmaps(renderer, file.output.format):
        raise InputError(f"{file.output.path}: {refusal}")
    return tuple(f"holds an image, which will blur if enlarged, as {why}" for why in renderer.bitmap_reasons)


def may_flash_as_played(path: Path) -> bool:
    """Screen a written Lottie file, whose keyframes only come near to the frames that it stands for."""
    from iorender.deliver.check import pictures_in
    from iorender.formats.readers import read_media

    media = read_media(path)
    pictures = pictures_in(media)
    meter = FlashMeter(sparsest_grid(media.size), next(pictures), WARY)
    for start, picture in zip(media.starts[1:], pictures, strict=False):
        meter.show(picture, float(start))
    return meter.finish(float(media.seconds), media.plays).share >= SUSPECT_SHARE


def _refused_bitmaps(renderer: Renderer, format: Format) -> str | None:
    if format.holds_bitmaps or not (reasons := renderer.bitmap_reasons):
        return None
    return f".{format.name} takes no images, and {' and '.join(reasons)}; write {format.alternative}"
