"""A kit's page: every file of the job with its figures, and markup to copy for each target."""

import os
from collections.abc import Mapping
from html import escape
from pathlib import Path, PurePath

from iorender.core.files import describe_bytes
from iorender.core.progress import Progress
from iorender.deliver.page import VIDEO, address, card, embedded, figures_line, write_sheet
from iorender.deliver.planned import Kit, PlannedFile
from iorender.deliver.summary import Written

REDUCED_MOTION, DARK = "(prefers-reduced-motion: reduce)", "(prefers-color-scheme: dark)"


def write_kit_page(kit: Kit, name: str, written: Mapping[Path, Written], progress: Progress) -> None:
    dark = next((pair for pair in kit.pairs if _target_of(pair[0]) == "readme-dark"), None)
    cards = [
        _card(file, poster, written[file.output.path], dark if _target_of(file) == "readme" else None)
        for file, poster in kit.pairs
    ]
    folder, shown = kit.page.parent.absolute(), {file.output.path for file, _ in kit.pairs}
    for path in written:
        # No relative link leads to another drive.
        if path not in shown and path.absolute().drive == folder.drive:
            link = PurePath(os.path.relpath(path, folder))
            cards.append(card(link, embedded(link), [figures_line(written[path])]))
    headlines = (file.job.options.headline for file, _ in kit.pairs)
    write_sheet(kit.page, f"{next(filter(None, headlines), name)}: delivery kit", cards, progress)


def _target_of(file: PlannedFile) -> str | None:
    return file.target.name if file.target else None


def _address_of(file: PlannedFile) -> str:
    return address(PurePath(file.output.path.name))


def _card(
    file: PlannedFile, poster: PlannedFile, written: Written, dark: tuple[PlannedFile, PlannedFile] | None
) -> str:
    """Return a file's card. `dark` are the file and poster that stand in for these on a dark theme."""
    path, options = PurePath(file.output.path.name), file.job.options
    moving, still = _address_of(file), _address_of(poster)
    size = f'width="{written["width"]}" height="{written["height"]}"'
    label = escape(" ".join((options.text or options.headline or options.caption or "Animated logo").split()))
    image = f'<img src="{moving}" {size} alt="{label}">'
    # An SVG rests by itself for a viewer who asks for reduced motion.
    if path.suffix == ".svg" or file.output.format.still:
        shown = markup = image
    elif file.output.format.is_vector:
        shown = markup = f'<a href="{moving}"><img src="{still}" {size} alt="{label}"></a>'
        # An ad is uploaded, not embedded.
        markup = "" if path.suffix == ".zip" else markup
    elif path.suffix in VIDEO:
        # Nothing is chosen for a viewer who asks for reduced motion, so the poster stays.
        source = f'<source src="{moving}" media="(prefers-reduced-motion: no-preference)">'
        player = f'<video {size} poster="{still}" aria-label="{label}" autoplay loop muted playsinline>'
        shown = markup = f"{player}\n  {source}\n</video>"
    else:
        sources = [(still, REDUCED_MOTION)]
        shown = markup = _picture(sources, image)
        if dark:
            markup = _picture(
                [(_address_of(dark[1]), f"{DARK} and {REDUCED_MOTION}"), (_address_of(dark[0]), DARK), *sources], image
            )
    limit = file.target and file.target.rules.max_size
    return card(path, shown, [figures_line(written) + (f" of {describe_bytes(limit)}" if limit else "")], markup)


def _picture(sources: list[tuple[str, str]], image: str) -> str:
    lines = [*(f'<source srcset="{name}" media="{media}">' for name, media in sources), image]
    return "<picture>\n" + "".join(f"  {line}\n" for line in lines) + "</picture>"
