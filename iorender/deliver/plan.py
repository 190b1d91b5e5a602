"""Which files a job asks for, and the settings that each target gives it."""

import os
from dataclasses import replace
from pathlib import Path

from iorender.config.job import Job
from iorender.config.preset import WORD_SLOTS, Settings
from iorender.core.colour import TRANSPARENT
from iorender.core.errors import InputError, Problem, ProblemsError, the_listed
from iorender.core.files import describe_bytes
from iorender.deliver.outputs import output_problems
from iorender.deliver.planned import KIT_PAGE, Kit, Plan, PlannedFile
from iorender.deliver.targets import Target, find_target, find_targets
from iorender.deliver.vectors import can_be_vector
from iorender.formats.output import Output, ending_of, format_named, names_folder, output_named

POSTER = "png"
# Below this rate, frames are seen one by one.
STEPPED_FPS = 6


def plan(job: Job) -> Plan:
    """Raises ProblemsError before anything is rendered."""
    options = job.options
    fixed = frozenset(key for key in options.model_fields_set if getattr(options, key) is not None)
    problems: list[Problem] = []
    if options.for_:
        files, kits = _for_targets(job, fixed, problems)
    else:
        outputs = (_named("output", name, problems) for name in options.output or [f"{job.name}.gif"])
        files, kits = [_plain(job, output, fixed, problems) for output in dict.fromkeys(outputs) if output], []
    if options.max_size and not all(file.output.format.one_file for file in files):
        problems.append(Problem("max_size", "a PNG sequence is many files; write an animation to give it a budget"))
    if options.poster and (output := _named("poster", options.poster, problems)):
        same = [file for file in files if os.path.realpath(file.output.path) == os.path.realpath(output.path)]
        if output.format is not format_named(POSTER):
            problems.append(Problem("poster", f'"{options.poster}" must be one .png file'))
        elif not same:
            files.append(_poster(files[0].job if files and len(options.for_) == 1 else job, output.path))
        elif not same[0].is_poster:
            problems.append(Problem("poster", f"{options.poster} is also an output; choose another name"))
    problems += [problem for file in files for problem in output_problems(file)]
    if problems:
        raise ProblemsError(job.name, dict.fromkeys(problems))
    return Plan(job, files, kits)


def _named(key: str, name: str, problems: list[Problem]) -> Output | None:
    try:
        return output_named(name)
    except ValueError as error:
        problems.append(Problem(key, str(error)))
        return None


def _plain(job: Job, output: Output, fixed: frozenset[str], problems: list[Problem]) -> PlannedFile:
    if output.format.target is None:
        return PlannedFile(job, output, fixed=fixed)
    target = find_target(output.format.target, job.options.targets).as_format(output.format.name)
    return _for_target(job, output, target, fixed, len(job.options.output) == 1, problems)


def _in_possible_format(job: Job, target: Target, fixed: frozenset[str]) -> Target:
    """With the first of its other formats, if its own is a vector one that the job cannot be."""
    format = format_named(target.rules.format)
    if not format.is_vector or len(target.formats) == 1:
        return target
    trial = _for_target(job, Output(Path(), format), target, fixed, False, [])
    return target if can_be_vector(trial.job, format) else target.as_format(target.formats[1])


def _for_targets(job: Job, fixed: frozenset[str], problems: list[Problem]) -> tuple[list[PlannedFile], list[Kit]]:
    targets: list[Target] = []
    for name in dict.fromkeys(job.options.for_):
        try:
            targets += [each for each in find_targets([name], job.options.targets) if each not in targets]
        except InputError as error:
            problems.append(Problem("for", str(error)))
    if problems:
        return [], []
    alone, possible = len(targets) == 1, targets
    if any(names_folder(name) or not Path(name).suffix for name in job.options.output or ["/"]):
        possible = [_in_possible_format(job, target, fixed) for target in targets]
    usual = f"{job.name}-{targets[0].name}.{possible[0].rules.format}" if alone else f"{job.name}-kit/"
    files: list[PlannedFile] = []
    kits: list[Kit] = []
    for name in job.options.output or [usual]:
        if names_folder(name) or not Path(name).suffix:
            kits.append(Kit(Path(name, KIT_PAGE)))
            for target in possible:
                output = Output(Path(name, f"{target.name}.{target.rules.format}"), format_named(target.rules.format))
                file = _for_target(job, output, target, fixed, alone, problems)
                poster = file if output.format.still else _poster(file.job, Path(name, f"{target.name}-poster.png"))
                kits[-1].pairs.append((file, poster))
                files += [file] if poster is file else [file, poster]
        elif not alone:
            problems.append(
                Problem("output", f"{len(targets)} targets cannot share {name}; give a folder, such as kit/")
            )
        elif (ending := ending_of(name)) not in targets[0].formats:
            endings = " or ".join(f".{format}" for format in targets[0].formats)
            problems.append(Problem("output", f"{targets[0].name} does not take .{ending}; end the name in {endings}"))
        else:
            files.append(_for_target(job, output_named(name), targets[0].as_format(ending), fixed, alone, problems))
    return files, kits


def _poster(job: Job, path: Path) -> PlannedFile:
    return PlannedFile(job, Output(path, format_named(POSTER)), is_poster=True)


def _for_chat(job: Job, notices: list[str]) -> Job:
    """With the icon for its logo, and without words that could not be read at an emoji's size."""
    options, settings = job.options, Settings()
    if "icon" in job.assets:
        job, settings["logo"] = replace(job, assets={**job.assets, "logo": job.assets["icon"]}), options.icon
        notices.append(f"shows {job.assets['icon'].name} in place of the logo")
    wordy = [*WORD_SLOTS, "photo", *["text"] * ("logo" in job.assets)]
    settings |= dict.fromkeys([*WORD_SLOTS, "photo", "layout"])
    if dropped := [key for key in wordy if (getattr(options, key) or "").strip()]:
        settings |= dict.fromkeys(dropped)
        notices.append(f"left out {the_listed(dropped)}, which would be too small to read")
    if settings.keys() & {"logo", "text"} and options.names_parts:
        settings |= {"taps": None, **({"tap": {"taps": None}} if "tap" in options.model_fields_set else {})}
        notices.append("plays the scene's own taps, as yours are for other artwork")
    return replace(job.changed(settings), for_chat=True)


def _for_target(
    job: Job, output: Output, target: Target, fixed: frozenset[str], alone: bool, problems: list[Problem]
) -> PlannedFile:
    """The target's limits win over the job's settings, but a size given for a single target is kept or refused."""
    options, rules, notices = job.options, target.rules, []
    asked, fault = "size" in job.overridden and alone, target.size_fault(options.size)
    if asked and fault:
        problems.append(Problem("size", fault))
    size = options.size if asked or options.size in rules.sizes else target.fit(rules.size or options.size)
    if size != options.size and "size" in job.overridden:
        notices.append(f"laid out at {size}, the target's size")
    settings: Settings = {"size": size, "for": ()}

    if rules.transparent and options.background is None and output.format.alpha:
        settings["background"] = TRANSPARENT
    elif not output.format.alpha and options.background_colour and options.background_colour.alpha < 255 and not alone:
        settings["background"] = None
        notices.append(f"given a solid background, as {output.format.name.upper()} cannot be transparent")
    given = options.background_colour
    brings_its_own = any(entry.load().background for entry in job.passes)
    if rules.background and settings.get("background", options.background) is None and not brings_its_own:
        settings["background"] = rules.background
    elif rules.background and rules.background.dark and not alone and given and given.alpha and not given.dark:
        settings["background"] = rules.background
        notices.append(f"stands on {rules.background}, as a light background would not suit it")
    elif rules.background and given == TRANSPARENT and options.matte is None:
        settings["matte"] = rules.background
    if rules.safe_area and options.has_slots and options.layout.safe_area is None:
        settings["layout"] = {"safe_area": rules.safe_area}
    if rules.max_fps and rules.max_fps < STEPPED_FPS:
        job = replace(job, stepped=True)
    if rules.silent and options.sound:
        settings["sound"] = False
        notices.append("left silent, as the target takes no sound")
    if rules.min_size and options.max_size and options.max_size < rules.min_size:
        problems.append(
            Problem("max_size", f"{target.name} takes nothing under {describe_bytes(rules.min_size)}; raise it")
        )
    if rules.opens_at_rest and options.intro:
        job = replace(job, opens_at_rest=True)
        notices.append("opens at rest and plays the intro last, as the first frame is all that some clients show")
    if rules.chat:
        job = _for_chat(job, notices)
    sized = (
        {"size"}
        if rules.size or rules.sizes or rules.max_width or rules.long_side or rules.min_side or asked
        else set()
    )
    return PlannedFile(job.changed(settings), output, target.at_size(size), fixed | sized, tuple(notices))
