"""The command that inspects a finished file."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from iorender.cli.console import print_json, showing_progress
from iorender.cli.flags import examples_text
from iorender.core.errors import InputError, counted
from iorender.core.files import describe_bytes
from iorender.deliver.targets import find_target


@click.command(epilog=examples_text(["check out.gif", "check party.gif --for slack-emoji --json"]))
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--for", "lists", multiple=True, metavar="TARGET,…", help="Hold it to these targets' limits too.")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
def check(file: Path, lists: tuple[str, ...], as_json: bool) -> None:
    """Inspect a GIF, WebP, APNG, MP4, MOV, WebM, Lottie file or HTML5 ad from any tool.

    Exits 1 for flashing, delays that browsers stretch, or a broken limit.
    """
    from iorender.deliver.check import check as inspect

    if not all(names.replace(",", "").strip() for names in lists):
        raise InputError("--for is empty; name a target from `iorender targets`, or leave --for out")
    targets = [find_target(name, {}) for name in dict.fromkeys(map(str.strip, ",".join(lists).split(","))) if name]
    with showing_progress(quiet=not sys.stderr.isatty()) as progress:
        report = inspect(file, targets, progress)
    if as_json:
        print_json(report)
    else:
        click.echo(report["path"])
        findings = _ad_findings(report) if report["format"] == "zip" else _findings(report)
        for label, finding in (*findings, *_verdict(report)):
            click.echo(f"  {label:<10}{finding}")
    click.get_current_context().exit(0 if report["ok"] else 1)


def _findings(report: dict[str, Any]) -> Iterator[tuple[str, str]]:
    seam, video = report["seam"], report["video"]
    extras = [name for name in ("transparent", "sound") if report[name]]
    size = f"{report['width']}x{report['height']}"
    yield "file", ", ".join([report["format"].upper(), size, describe_bytes(report["bytes"]), *extras])
    yield "length", f"{report['seconds']:g} s, {report['frames']} frames, {report['fps']:g} fps on average"
    if video:
        yield "video", f"{video['codec']} {video['pixel_format']}, colour tags: {video['colour_tags'] or 'none'}"
        yield from (("warning", warning) for warning in video["warnings"])
    else:
        yield "plays", str(report["plays"] or "forever")
        yield "delays", f"{report['stretched_delays'] or 'none'} that browsers stretch"
    verdict = "smooth" if seam["smooth"] else "jumps"
    yield "loop seam", f"{verdict}: a step of {seam['step']:g}, against at most {seam['largest_step']:g} elsewhere"
    yield "flashing", "unsafe" if report["flashing"]["unsafe"] else "within WCAG 2.3.1"


def _ad_findings(report: dict[str, Any]) -> Iterator[tuple[str, str]]:
    size = f"{report['width']}x{report['height']}" if report["width"] else "no size"
    yield "file", f"HTML5 ad, {size}, {describe_bytes(report['bytes'])}, {counted(report['files'], 'file')}"
    seconds = report["seconds"]
    yield "motion", "endless" if seconds is None else f"stops at {seconds:g} s" if seconds else "none declared"
    if report["link"]:
        yield "link", repr(report["link"])[1:-1]
    yield "flashing", "not screened, as only a browser can play it"
    yield from (("warning", warning) for warning in report["warnings"])


def _verdict(report: dict[str, Any]) -> Iterator[tuple[str, str]]:
    yield from (("FAILED", problem) for problem in report["problems"])
    if report["ok"]:
        yield "passed", ", ".join(report["targets"]) or "no problems found"
