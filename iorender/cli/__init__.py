"""The command line: the only place that imports click or prints."""

import gc
import os
import signal
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from iorender.cli.console import echo
from iorender.core.errors import IorenderError, closest, suggest
from iorender.core.memory import tune_memory
from iorender.core.opencv import explaining_opencv_failure
from iorender.core.registry import SCENES
from iorender.core.version import __version__

# Name, module and summary of each command that is not a scene. Listing them imports none, which keeps --help quick.
COMMANDS = {
    "render": ("render", "Render any preset, built in or your own."),
    "fx": ("fx", "Run a pixel pass over an image, GIF or video."),
    "preview": ("preview", "Play and tune a preset in a browser."),
    "batch": ("batch", "Render many files from a manifest."),
    "check": ("check", "Inspect an animation from any tool."),
    "inspect": ("inspect", "Show what iorender makes of a logo, and the options that change it."),
    "presets": ("presets", "List the built-in presets, or print one."),
    "styles": ("styles", "List the built-in styles, print one, or show a job in each."),
    "targets": ("targets", "List the targets that --for knows."),
    "schema": ("presets", "Print the JSON Schema of a preset."),
}
INTERRUPTED = 130


class Interrupted(KeyboardInterrupt):
    """If a plain one passes through `exec`, as in any dataclass, `python -m` ends by SIGINT though it was handled."""


def _interrupt(*_: object) -> NoReturn:
    raise Interrupted


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(dict.fromkeys([*SCENES, *COMMANDS]))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.lower()
        if name not in COMMANDS and name in SCENES:
            from iorender.cli.render import scene_command

            return scene_command(SCENES[name])
        if name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            hint = f"try: iorender render {cmd_name}" if name.endswith(".toml") else suggest(name, [*SCENES, *COMMANDS])
            ctx.fail(f'there is no command "{cmd_name}"; {hint}')
        command: click.Command = getattr(import_module(f"iorender.cli.{COMMANDS[name][0]}"), name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Scenes"):
            formatter.write_dl([(name, scene.description) for name, scene in SCENES.items() if name not in COMMANDS])
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with explaining_opencv_failure():
                return super().invoke(ctx)
        except IorenderError as error:
            echo(str(error), err=True)
            ctx.exit(error.exit_status)
        except click.NoSuchOption as error:
            # Click's own guesses count the dashes as a likeness.
            flags = [flag for param in (error.ctx or ctx).command.params for flag in param.opts if flag[:2] == "--"]
            meant = closest(error.option_name.lstrip("-"), (flag[2:] for flag in flags))
            advice = f'did you mean "--{meant}"?' if meant else "see --help"
            raise click.UsageError(f"{error.option_name} is an unknown flag; {advice}", error.ctx) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            echo(f"{error.filename or 'a file'} cannot be used: {error.strerror or error}", err=True)
            ctx.exit(1)
        except MemoryError:
            echo("out of memory; try a smaller --size", err=True)
            ctx.exit(1)
        except KeyboardInterrupt:
            echo("interrupted", err=True)
            ctx.exit(INTERRUPTED)


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="""\b
Examples:
  iorender tumble --logo acme.svg -o out.gif
  iorender tap --mode eightbit -o out.gif
  iorender pop --logo acme.svg --headline "Out now" --for slack-emoji,email,x -o kit/
  iorender presets tap > launch.toml && iorender preview launch.toml""",
)
@click.version_option(__version__, prog_name="iorender", message="%(prog)s %(version)s")
def cli() -> None:
    """Playful logo animations, as GIF, MP4, WebP and more."""


def main() -> None:
    # Our arrays are small, and these libraries' idle threads spin. This has to precede their import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
    # Looking for them reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # A cancelled CI job or a closed terminal should tidy up as Ctrl-C does. Under nohup, the latter stays ignored.
    signal.signal(signal.SIGTERM, _interrupt)
    for number in (signal.SIGINT, getattr(signal, "SIGHUP", signal.SIGINT)):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    tune_memory()
    try:
        # On Windows, click would otherwise expand ~, * and %NAME% inside captions.
        cli(prog_name="iorender", windows_expand_args=False)
    finally:
        # Or all would be swept once more at exit.
        gc.freeze()
