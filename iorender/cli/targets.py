"""The command that lists delivery targets."""

import textwrap

import click

from iorender.cli.console import print_json
from iorender.config.targets import Limits
from iorender.core.files import describe_bytes
from iorender.deliver.targets import known_targets

WORDING = {
    "max_size": "up to {}",
    "min_size": "at least {}",
    "max_width": "up to {:g} px wide",
    "max_height": "up to {:g} px high",
    "max_resolution": "up to {} in either orientation",
    "min_side": "at least {:g} px a side",
    "long_side": "longer side {:g} px",
    "max_aspect": "sides within {:g}:1",
    "min_fps": "at least {:g} fps",
    "max_fps": "up to {:g} fps",
    "max_frames": "up to {:g} frames",
    "max_pixels": "up to {:,} pixels in all",
    "min_seconds": "at least {:g} s",
    "max_seconds": "up to {:g} s",
    "stops_within": "stops within {:g} s",
    "repeats_within": "repeats within {:g} s",
    "usual_plays": "{:g} plays by default",
    "closed_gop": "closed GOP",
    "yuv420p": "yuv420p",
    "square_pixels": "square pixels",
    "index_first": "index first",
    "no_edit_list": "no edit list",
    "silent": "no sound",
    "no_surround": "mono or stereo",
    "max_sample_rate": "sound up to {:g} Hz",
    "max_sound_kbps": "sound up to {:g} kb/s",
}
INDENT, WIDTH = 45, 120


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print them as JSON.")
def targets(as_json: bool) -> None:
    """List the targets that --for knows, and their limits."""
    known = known_targets({})
    if as_json:
        print_json({name: target.rules.model_dump(mode="json", exclude_none=True) for name, target in known.items()})
        return
    for name, target in known.items():
        rules = target.rules
        file = [rules.format.upper(), str(rules.size or ""), "transparent" * rules.transparent]
        lines = [_worded(rules, rules.reported)]
        lines.append([f"at {size}: up to {describe_bytes(most)}" for size, most in rules.max_size_at.items()])
        for format, limits in rules.also.items():
            first, *rest = _worded(limits, ()) or ["the same limits"]
            lines.append([f"as {format.upper()}: {first}", *rest])
        if others := [str(size) for size in rules.sizes if size != rules.size]:
            lines.append([f"by --size: {others[0]}", *others[1:]])
        margin = f"{name:<18}{' '.join(filter(None, file))}"
        for line in (line for phrases in [*lines, [f"source: {rules.source}"]] for line in _wrapped(phrases)):
            click.echo(f"{margin:<{INDENT}}{line}")
            margin = ""
    click.echo("\n* reported: a second-hand figure")


def _worded(limits: Limits, reported: tuple[str, ...]) -> list[str]:
    given = ((key, getattr(limits, key)) for key in WORDING)
    return [
        WORDING[key].format(describe_bytes(value) if key.endswith("_size") else value) + "*" * (key in reported)
        for key, value in given
        if value
    ]


def _wrapped(phrases: list[str]) -> list[str]:
    """Lines that break only between phrases."""
    text = ", ".join(phrase.replace(" ", "\xa0") for phrase in phrases)
    return [line.replace("\xa0", " ") for line in textwrap.wrap(text, WIDTH - INDENT, break_on_hyphens=False)]
