"""The command that lists, prints and shows styles."""

import click

from iorender.cli import COMMANDS
from iorender.cli.console import echo, print_json, showing_progress
from iorender.cli.flags import FLAGS, Request, rendering_command
from iorender.config.style_files import built_in_style, description_of, known_style, style_names
from iorender.core.errors import InputError, ProblemsError

# A sheet is one still picture.
NOT_FOR_A_SHEET = (
    "for",
    "max_size",
    "poster",
    "fps",
    "plays",
    "sound",
    "music",
    "music_start",
    "link",
    "icon",
    "quality",
)


def _styles(name: str | None, request: Request) -> None:
    if "output" in request.settings and name is None:
        from iorender.deliver.style_sheet import write_style_sheet

        with showing_progress(request.quiet) as progress:
            path, names = write_style_sheet(request.settings, request.problems, progress)
        if request.as_json:
            print_json({"path": str(path), "styles": names})
        elif not request.quiet:
            echo(f"{path}  {', '.join(names)}", err=True)
    elif request.problems:
        raise ProblemsError("styles", request.problems)
    elif request.settings:
        raise InputError("a job's flags are for a sheet of every style; give -o sheet.png, and no style's name")
    elif name is not None:
        click.echo(built_in_style(_built_in(name)).data, nl=False)
    elif request.as_json:
        print_json({known: description_of(known) for known in style_names()})
    else:
        for known in style_names():
            click.echo(f"{known:<16}{description_of(known)}")


def _built_in(name: str) -> str:
    try:
        if (known := known_style(name)) in style_names():
            return known
    except ValueError as error:
        raise InputError(str(error)) from None
    raise InputError(f"{name} is a file, and only a built-in style can be printed; use it with --style {name}")


styles = rendering_command(
    "styles",
    _styles,
    COMMANDS["styles"][1],
    ["styles", "styles plain > mine.toml", 'styles --logo acme.svg --headline "Out now" -o sheet.png'],
    argument="[NAME]",
    keys=[key for key in FLAGS if key not in NOT_FOR_A_SHEET],
)
