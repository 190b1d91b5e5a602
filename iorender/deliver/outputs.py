"""What stands in the way of writing a planned file."""

from collections.abc import Iterable
from pathlib import Path

from iorender.config.choices import mode_name
from iorender.config.job import Job
from iorender.config.shots import shot_key
from iorender.core.errors import InputError, Problem, counted
from iorender.core.files import resolved
from iorender.deliver.planned import PlannedFile
from iorender.deliver.playback import playback_of
from iorender.deliver.vectors import makes_pixels, pixel_maker
from iorender.effects.effect import TextEffect
from iorender.formats.output import Output


def output_problems(file: PlannedFile) -> list[Problem]:
    job, format = file.job, file.output.format
    problems = format.validate(job.options.size, job.options.background_colour)
    for number, (own, shot) in enumerate(zip(job.options.shots, job.shots, strict=True), 1):
        clear = format.validate(job.options.size, shot.options.background_colour) if "background" in own else ()
        problems += [Problem(shot_key(number, key), what) for key, what in clear if key == "background"]
    if job.options.shots and {"text", "trace"}.intersection(format.takes):
        problems.append(Problem("shots", f".{format.name} holds one scene, not a story; write .mp4, .gif or .svg"))
    elif "text" in format.takes and not makes_text(job):
        mode = mode_name(entry.name for entry in job.passes)
        problems.append(Problem("mode", f".{format.name} holds characters, which {mode} has none of; use ascii"))
    if format.is_vector and (found := pixel_maker(job)):
        problems.append(Problem(found[0], makes_pixels(found[1], format)))
    try:
        obstacle = _obstacle(file.output, job.inputs)
        if not (obstacle or format.one_file or problems):
            obstacle = _foreign_frames(file)
    except OSError as error:
        obstacle = f"{file.output.path}: {error.strerror}"
    except InputError as error:
        obstacle = str(error)
    return [*problems, Problem("poster" if file.is_poster else "output", obstacle)] if obstacle else problems


def makes_text(job: Job) -> bool:
    return bool(job.passes) and issubclass(job.passes[-1].load(), TextEffect)


def _obstacle(output: Output, inputs: Iterable[Path]) -> str | None:
    if resolved(output.path).is_dir():
        return f"{output.path} is a folder; name a file, or end the name in / for PNG frames"
    if blocking := [folder for folder in output.path.parents if folder.is_file()]:
        return f"{blocking[0]} is a file, so it cannot hold {output.path.name}"
    present = output.format.files(output.path)
    # A folder of frames is an input with all that it holds.
    taken = (other for other in present for path in inputs if path.samefile(other.parent if path.is_dir() else other))
    return next((f"{path} is an input of this job; choose another name" for path in taken), None)


def _foreign_frames(file: PlannedFile) -> str | None:
    from iorender.formats.sequence import frame_paths, is_our_frame

    pattern = file.output.path
    foreign = {path for path in file.output.format.files(pattern) if not is_our_frame(path)}
    if foreign and (replaced := sorted(foreign.intersection(frame_paths(pattern, playback_of(file).clip())))):
        return (
            f"it would replace {counted(len(replaced), 'file')} that iorender did not write, such as {replaced[0]}; "
            "choose another folder, or move them"
        )
    return None
