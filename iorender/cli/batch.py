"""The command that renders a manifest."""

import logging
import re
from collections import Counter
from pathlib import Path

import click

from iorender.batch.contact_sheet import write_contact_sheet
from iorender.batch.manifest import read_manifest
from iorender.batch.planning import Planner
from iorender.batch.runner import outcome_from_record, render_all, write_report
from iorender.cli.console import echo, showing_progress
from iorender.cli.flags import examples_text
from iorender.core.errors import InputError

EXAMPLES = ["batch assets.toml", "batch assets.toml --check", "batch assets.toml --shard 2/4 --report report.json"]


def _shard(_context: click.Context, _parameter: click.Parameter, text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,6})\s*/\s*(\d{1,6})\s*", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise click.BadParameter(f'"{text}" is not I/N with I from 1 to N; write it like 2/4')
    return int(match[1]), int(match[2])


@click.command(epilog=examples_text(EXAMPLES))
@click.argument("manifest", type=click.Path(path_type=Path, readable=False))
@click.option("--jobs", "workers", type=click.IntRange(1, 1024), metavar="N", help="Processes. Default: one a core.")
@click.option("--check", is_flag=True, help="Render nothing; exit 1 naming each missing or stale file.")
@click.option("--dry-run", is_flag=True, help="List what would be rendered, and why.")
@click.option("--force", is_flag=True, help="Render current outputs too.")
@click.option("--shard", default="1/1", callback=_shard, metavar="I/N", help="Take every N-th job, from the I-th.")
@click.option("--scheduler", metavar="ADDRESS", help="Render on a Dask cluster, such as tcp://host:8786.")
@click.option("--report", type=click.Path(path_type=Path, dir_okay=False), help="Write how each job fared, as JSON.")
@click.option("-q", "--quiet", is_flag=True, help="Show no progress.")
def batch(
    manifest: Path,
    workers: int | None,
    check: bool,
    dry_run: bool,
    force: bool,
    shard: tuple[int, int],
    scheduler: str | None,
    report: Path | None,
    quiet: bool,
) -> None:
    """Render many files from a manifest, redoing only what changed."""
    if scheduler:
        # Dask logs a traceback for each thing that we go on to report in a line.
        logging.disable()
    with showing_progress(quiet) as progress:
        planner = Planner(read_manifest(manifest, progress))
        everything = planner.plan()
        for notice in planner.notices:
            progress.notice(notice)
        if report and planner.touches(report):
            raise InputError(f"--report: {report} is an input or output of this batch; choose another name")
        planned = everything[shard[0] - 1 :: shard[1]]
        outcomes = {job.name: outcome_from_record(job, planner.records) for job in planned}
        try:
            if not (check or dry_run):
                todo = [job for job in planned if job.stale or force]
                for outcome in render_all(planner, todo, workers, scheduler, progress):
                    outcomes[outcome.output] = outcome
                write_contact_sheet(planner, everything, outcomes, shard[1] > 1, progress)
        finally:
            # A run that is cut short still says how far it got.
            if report:
                write_report(report, list(outcomes.values()))

    out = planner.manifest.out
    for outcome in outcomes.values():
        if dry_run and not check:
            why = outcome.error or ("forced" if force else None)
            echo(f"render  {out / outcome.output}: {why}" if why else f"keep    {out / outcome.output}")
        elif outcome.error:
            echo(f"{outcome.status}  {out / outcome.output}: {outcome.error}", err=True)
    counts = Counter(outcome.status for outcome in outcomes.values())
    if not quiet:
        echo(f"{out}: {', '.join(f'{count:,} {status}' for status, count in counts.items()) or 'no jobs'}", err=True)
    click.get_current_context().exit(1 if counts["failed"] or (check and counts["stale"]) else 0)
