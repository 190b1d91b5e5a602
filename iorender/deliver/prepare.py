"""From a preset and its overrides to a plan, with every mistake reported at once."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from iorender.artwork.reading import read_fonts, read_picture
from iorender.artwork.validate import artwork_problems
from iorender.config.file_keys import INPUT_KEYS, PARTICLE_KINDS, names_file
from iorender.config.job import Job
from iorender.config.options import Options, full_model, parse_options
from iorender.config.preset import Preset
from iorender.config.problems import problems_in
from iorender.config.settings import merged
from iorender.config.shots import FILE_KEYS, shot_key, shot_settings
from iorender.config.slots import font_for
from iorender.config.style_files import read_style, style_fonts
from iorender.core.assets import Asset
from iorender.core.errors import InputError, Problem, ProblemsError
from iorender.core.filenames import as_stored
from iorender.core.registry import Entry
from iorender.deliver.music import music_problems
from iorender.deliver.plan import plan
from iorender.deliver.planned import Plan
from iorender.layout.backdrop import backdrop_of
from iorender.layout.layout import lay_out
from iorender.rendering.timeline import stage_of

LOGO_KEYS = ("logo", "logo_on_dark", "icon")


def read_asset(key: str, *paths: Path) -> Asset:
    paths = tuple(map(as_stored, paths))
    if key == "style":
        return read_style(*paths)
    if key == "music":
        from iorender.formats.readers.music import read_music

        return read_music(*paths)
    if key == "brand":
        from iorender.config.brand import read_brand

        return read_brand(*paths)
    return read_fonts(paths) if key == "font" else read_picture(*paths)


def prepare(
    preset: Preset,
    overrides: Mapping[str, Any],
    found: Sequence[Problem] = (),
    *,
    read: Callable[..., Asset] = read_asset,
    draws: bool = True,
    own_scene: Entry | None = None,
    own_passes: tuple[Entry, ...] = (),
) -> Plan:
    """Return the plan for a preset. Raises ProblemsError with every mistake, those already `found` first.

    Without `draws`, the slower `drawing_problems` are left to the caller.
    """
    settings, problems = merged(preset.settings, overrides), list(found)
    assets, brand_keys = dict[str, Asset](), dict[str, str]()
    if names_file("brand", brand := settings.get("brand", "")) and brand.strip():
        from iorender.config.brand import brand_settings

        try:
            assets["brand"] = read("brand", Path(brand))
            defaults, brand_keys = brand_settings(assets["brand"], merged(preset.settings, overrides, keep_unset=True))
            settings = merged(defaults, settings)
        except InputError as error:
            problems += _file_problems("brand", error)
    options = _parsed(settings, problems)
    problems += _empty_overrides(options, overrides)
    read = cache(read)
    assets |= _assets_of(options, read, problems)
    if options.shots:
        options, own_assets = _read_shots(options, assets, read, problems)
        assets |= own_assets
    job = Job(
        preset.name,
        options,
        assets,
        inputs=(*filter(None, [preset.path]), *(path for asset in assets.values() for path in asset.sources)),
        overridden=frozenset(key for key, value in overrides.items() if value is not None),
        notices=(*preset.notices, *(notice for asset in assets.values() for notice in asset.notices)),
        own_scene=own_scene,
        own_passes=own_passes,
    )
    try:
        planned = plan(job)
    except ProblemsError as error:
        problems += error.problems
    problems += _piece_problems(job)
    if draws:
        problems += drawing_problems(job)
    if problems:
        named = (
            Problem("brand", f"{brand}: {brand_keys[key]}: {what}") if key in brand_keys else Problem(key, what)
            for key, what in problems
        )
        raise ProblemsError(preset.source, dict.fromkeys(named))
    return planned


def _parsed(settings: Mapping[str, Any], problems: list[Problem]) -> Options:
    """Return the options without any that are wrong, as the rest can still be checked against the disk."""
    try:
        return parse_options(settings)
    except ValidationError as error:
        problems += problems_in(error, full_model())
        wrong = {mistake["loc"][0] for mistake in error.errors()}
        return parse_options({key: value for key, value in settings.items() if key not in wrong})


def _assets_of(options: Options, read: Callable[..., Asset], problems: list[Problem]) -> dict[str, Asset]:
    assets = {}
    for key, name in options.input_files.items():
        if key == "brand":
            continue
        try:
            assets[key] = read(key, Path(name))
        except InputError as error:
            word = key == "particles" and not Path(name).suffix
            kinds = f'"{Path(name).name}" is not known; use {", ".join(PARTICLE_KINDS)} or a picture file'
            problems += [Problem(key, kinds)] if word else _file_problems(key, error)
    assets |= {
        key: replace(assets[key], pieces=options.pieces)
        for key in (*LOGO_KEYS, *options.partner_files)
        if key in assets
    }
    for key, stack in options.fonts.items():
        try:
            assets[key] = read("font", *map(Path, stack))
        except InputError as error:
            problems.append(Problem(key, str(error)))
    for key, stack in style_fonts(options.style, assets.get("style")).items():
        try:
            assets[key] = read("font", *map(Path, stack))
        except InputError as error:
            problems.append(Problem("style", f"{options.style}: {key.partition('.')[2]}: {error}"))
    return assets


def _read_shots(
    story: Options, shared: Mapping[str, Asset], read: Callable[..., Asset], problems: list[Problem]
) -> tuple[Options, dict[str, Asset]]:
    """Return the story without its shots' wrong keys, and the assets that they do not share with it."""
    top, tables, assets = story.settings(), [], {}
    for number, given in enumerate(story.shots, 1):
        advice = "describes the whole file, not one shot; move it to the top, above the first [[shots]]"
        found = [Problem(key, advice) for key in given if key in FILE_KEYS]
        own = {key: value for key, value in given.items() if key not in FILE_KEYS}
        options = _parsed(shot_settings(top, own), found)
        tables.append({key: value for key, value in own.items() if key not in {_top_key(each) for each in found}})
        for key, asset in _assets_of(options, read, found).items():
            if asset != shared.get(key):
                assets[shot_key(number, key)] = asset
        problems += _in_shot(number, given, found)
    return parse_options(top | {"shots": tables}), assets


def _top_key(problem: Problem) -> str:
    return re.split(r"[.\[]", problem.where)[0]


def _in_shot(number: int, own: Mapping[str, Any], problems: Iterable[Problem]) -> list[Problem]:
    """Return the problems by the shot's number, unless they are with keys that it takes from the top."""
    return [each._replace(where=shot_key(number, each.where)) if _top_key(each) in own else each for each in problems]


def _of_each_shot(story: Job, check: Callable[[Job], list[Problem]]) -> list[Problem]:
    shots = enumerate(zip(story.options.shots, story.shots, strict=True), 1)
    return [problem for number, (own, shot) in shots for problem in _in_shot(number, own, check(shot))]


def _file_problems(key: str, error: InputError) -> list[Problem]:
    if isinstance(error, ProblemsError):
        return [Problem(key, f"{error.source}: {where}: {what}") for where, what in error.problems]
    return [Problem(key, str(error))]


def drawing_problems(job: Job) -> list[Problem]:
    """What only drawing would find: a damaged picture, a missing character, a tap on a part that is not there."""
    options = job.options
    if options.shots:
        # An emphasis at the top is for the shots that have its words.
        return music_problems(job) + [each for each in _of_each_shot(job, drawing_problems) if each.where != "emphasis"]
    unread = {*options.input_files, *options.fonts} - job.assets.keys()
    problems = [] if unread & options.fonts.keys() else artwork_problems(options, job.assets)
    problems += [] if unread else _affix_problems(job) + _emphasis_problems(job)
    problems += music_problems(job)
    if not unread:
        try:
            backdrop_of(job)
        except InputError as error:
            problems.append(Problem("background", str(error)))
    if problems or unread:
        return problems
    # A scene's mistakes depend on the artwork's shapes alone, so the slow work on words and colours is left out.
    plain = {
        **dict.fromkeys([*options.still_words, "headline", "button", "photo"]),
        "logo_color": "original",
        "outline": None,
    }
    job = replace(job, options=options.model_copy(update=plain))
    found: list[Problem] = job.scene.load().validate(stage_of(job, lay_out(job)), options.table(job.scene))
    return found


def _piece_problems(job: Job) -> list[Problem]:
    """Return a problem for each scene that would break up a logo whose pieces are chosen."""
    if job.options.shots:
        return _of_each_shot(job, _piece_problems)
    rule = job.options.pieces
    if rule == "auto" or not ("logo" in job.assets or job.options.partner):
        return []
    return [
        Problem(
            "pieces", f"{entry.name} breaks the logo up, so it cannot keep to {rule}; choose another scene, or auto"
        )
        for entry in job.entries
        if getattr(entry.load(), "breaks_artwork", False)
    ]


def _emphasis_problems(job: Job) -> list[Problem]:
    words, headline = (job.options.emphasis or "").strip(), job.options.headline or ""
    # Down a batch, one emphasis may be meant only for the rows that have it.
    if not words or words.lower() == "none" or job.in_series or not headline.strip():
        return []
    from iorender.artwork.text.emphasis import has_words

    advice = f'"{words}" is not in the headline; give words that are, or none'
    return [] if has_words(headline, words) else [Problem("emphasis", advice)]


def _affix_problems(job: Job) -> list[Problem]:
    """Return a problem for each prefix or suffix of the style's that the words' font cannot draw."""
    problems = []
    for slot, key in product(job.options.still_words if job.style else (), ("prefix", "suffix")):
        if affix := getattr(getattr(job.style, slot), key).strip():
            from iorender.artwork.text.font import load_font

            try:
                load_font(font_for(slot, job.assets)).require(affix)
            except InputError as error:
                problems.append(Problem("style", f"{job.options.style}: {slot}.{key}: {error}"))
    return problems


def _empty_overrides(options: Options, overrides: Mapping[str, Any]) -> list[Problem]:
    """Return a problem for each empty value, as from a script's unset variable, that would change the job."""
    empty = [key for key, value in overrides.items() if isinstance(value, str) and not value.strip(" \t\r\n,;")]
    # An empty photo keeps its slot, as empty words do.
    needed = [
        *(key for key in INPUT_KEYS if key != "photo"),
        "for",
        "poster",
        *["text"] * (not options.logo and not (options.text or "").strip()),
    ]
    advice = "is empty, perhaps from an unset variable; give it a value, or leave it out"
    return [Problem(key, advice) for key in empty if key in needed]
