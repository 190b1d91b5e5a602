"""Progress and results on standard error: a bar on a terminal, plain lines in a log."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import click

from iorender.core.progress import Progress

if TYPE_CHECKING:
    from iorender.deliver.summary import Summary

# A log gets a line for each quarter, and only for work this long.
STEPS_WORTH_LOGGING = 200


def echo(message: str, err: bool = False) -> None:
    """Print a line. A reader that has gone away, as `head` does, loses its lines but not the render."""
    try:
        click.echo(message, err=err)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if err else sys.stdout).fileno())


class Notices(Progress):
    def notice(self, message: str) -> None:
        echo(f"note: {message}", err=True)


class Lines(Notices):
    def begin(self, label: str, steps: int) -> None:
        self.label, self.steps, self.done = label, steps, 0
        if steps > 1:
            echo(f"making {label}", err=True)

    def advance(self) -> None:
        self.done += 1
        if self.steps >= STEPS_WORTH_LOGGING and self.done < self.steps and self.done % -(-self.steps // 4) == 0:
            echo(f"  {self.done} of {self.steps}", err=True)


class Bar(Progress):
    def __init__(self) -> None:
        from rich import progress
        from rich.console import Console

        self.bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        self.task = self.bar.add_task("", visible=False)

    def begin(self, label: str, steps: int) -> None:
        self.bar.reset(self.task, description=label, total=steps, visible=True)

    def advance(self) -> None:
        self.bar.advance(self.task)

    def notice(self, message: str) -> None:
        self.bar.console.print(f"note: {message}", markup=False, highlight=False, emoji=False, soft_wrap=True)


@contextmanager
def showing_progress(quiet: bool) -> Iterator[Progress]:
    if quiet:
        yield Notices()
    elif sys.stderr.isatty() and not os.environ.get("CI"):
        progress = Bar()
        progress.bar.start()
        try:
            yield progress
        finally:
            # The terminal may have been closed.
            with suppress(OSError):
                progress.bar.stop()
    else:
        yield Lines()


def print_json(value: object) -> None:
    echo(json.dumps(value, indent=2))


def print_summary(summary: "Summary", as_json: bool, quiet: bool) -> None:
    from iorender.deliver.summary import figures

    if not quiet:
        for written in summary["outputs"]:
            echo(f"{written['path']}  {figures(written, '  ')}", err=True)
    if as_json:
        print_json(summary)
