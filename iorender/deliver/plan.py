"""Which files a job asks for."""

import os
from dataclasses import replace
from pathlib import Path

from iorender.config.job import Job
from iorender.core.errors import InputError, Problem, ProblemsError
from iorender.deliver.adapt import for_target
from iorender.deliver.outputs import output_problems
from iorender.deliver.planned import KIT_PAGE, Kit, Plan, PlannedFile
from iorender.deliver.targets import Target, find_target, find_targets
from iorender.deliver.vectors import can_be_vector
from iorender.formats.output import Output, ending_of, format_named, names_folder, output_named

POSTER = "png"


def plan(job: Job) -> Plan:
    """Return the files that the job asks for. Raises ProblemsError before anything is rendered."""
    options = job.options
    fixed = frozenset(key for key in options.model_fields_set if getattr(options, key) is not None)
    problems: list[Problem] = []
    if options.for_:
        files, kits = _for_targets(job, fixed, problems)
    else:
        outputs = (_output_or_problem("output", name, problems) for name in options.output or [f"{job.name}.gif"])
        files, kits = [_plain(job, output, fixed, problems) for output in dict.fromkeys(outputs) if output], []
    files = [
        replace(each, job=replace(each.job, contained=True)) if each.output.format.contained else each for each in files
    ]
    if options.max_size and not all(file.output.format.one_file for file in files):
        problems.append(Problem("max_size", "a PNG sequence is many files; write an animation to give it a budget"))
    if options.poster and (output := _output_or_problem("poster", options.poster, problems)):
        same = [file for file in files if os.path.realpath(file.output.path) == os.path.realpath(output.path)]
        if output.format is not format_named(POSTER):
            problems.append(Problem("poster", f'"{options.poster}" must be one .png file'))
        elif not same:
            # A format such as .zip implies its target.
            has_one_target = len(options.for_) == 1 or (len(files) == 1 and files[0].target)
            files.append(_poster(files[0].job if files and has_one_target else job, output.path))
        elif not same[0].is_poster:
            problems.append(Problem("poster", f"{options.poster} is also an output; choose another name"))
    problems += [problem for file in files for problem in output_problems(file)]
    if problems:
        raise ProblemsError(job.name, dict.fromkeys(problems))
    return Plan(job, files, kits)


def _output_or_problem(key: str, name: str, problems: list[Problem]) -> Output | None:
    try:
        return output_named(name)
    except ValueError as error:
        problems.append(Problem(key, str(error)))
        return None


def _plain(job: Job, output: Output, fixed: frozenset[str], problems: list[Problem]) -> PlannedFile:
    if output.format.target is None:
        return PlannedFile(job, output, fixed=fixed)
    target = find_target(output.format.target, job.options.targets).as_format(output.format.name)
    return for_target(job, output, target, fixed, len(job.options.output) == 1, problems)


def _in_possible_format(job: Job, target: Target, fixed: frozenset[str]) -> Target:
    """Return the target, in its next format if its own is a vector one that cannot hold the job."""
    format = format_named(target.rules.format)
    if not format.is_vector or len(target.formats) == 1:
        return target
    trial = for_target(job, Output(Path(), format), target, fixed, False, [])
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
    if any(_names_kit(name) for name in job.options.output or ["/"]):
        possible = [_in_possible_format(job, target, fixed) for target in targets]
    usual = f"{job.name}-{targets[0].name}.{possible[0].rules.format}" if alone else f"{job.name}-kit/"
    files: list[PlannedFile] = []
    kits: list[Kit] = []
    for name in job.options.output or [usual]:
        if _names_kit(name):
            kits.append(Kit(Path(name, KIT_PAGE)))
            for target in possible:
                output = Output(Path(name, f"{target.name}.{target.rules.format}"), format_named(target.rules.format))
                file = for_target(job, output, target, fixed, alone, problems)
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
            files.append(for_target(job, output_named(name), targets[0].as_format(ending), fixed, alone, problems))
    return files, kits


def _names_kit(name: str) -> bool:
    return names_folder(name) or not Path(name).suffix


def _poster(job: Job, path: Path) -> PlannedFile:
    return PlannedFile(job, Output(path, format_named(POSTER)), is_poster=True)
