"""Flags, made from the options' own declarations."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any

import click

from iorender.config.choices import mode_names
from iorender.config.file_keys import INPUT_KEYS
from iorender.config.misnomers import meant_key
from iorender.config.options import Options, full_model
from iorender.config.problems import dotted_keys, fields_of
from iorender.config.settings import WORD_SLOTS, Settings, merged, parse_assignment, tidy_key
from iorender.core.errors import Problem
from iorender.core.registry import extensions

FLAGS = {key: field for key, field in fields_of(Options).items() if field.json_schema_extra}
REPEATABLE = ("for", "font", "partner")
UNKNOWN_FLAGS = "iorender.unknown_flags"


@dataclass(frozen=True)
class Request:
    """What the flags asked for. Values are left as typed, to be checked all at once with the preset's."""

    settings: Settings
    problems: list[Problem]
    as_json: bool
    quiet: bool


class LenientCommand(click.Command):
    """Notes unknown flags and goes on, so that they are reported along with every other mistake."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [param for param in self.get_params(ctx) if isinstance(param, click.Option)]
        known = {name: option for option in options for name in option.opts + option.secondary_opts}
        kept, problems, left = [], [], list(args)
        seen: set[str] = set()
        needs_argument = len(options) < len(self.get_params(ctx))
        while left and left[0] != "--":
            word = left.pop(0)
            name, equals, _ = word.partition("=")
            if name.startswith("--") and name not in known:
                flag, advice = _meant_flag(name, known, str(self.name))
                problems.append(Problem(name, f"unknown flag; {advice}"))
                # The next word is its value, unless that may be the command's argument.
                has_value = not (needs_argument and flag and known[flag].is_flag)
                if has_value and not equals and left and not left[0].startswith("-"):
                    left.pop(0)
                continue
            if tidy_key(name[2:]) in INPUT_KEYS and name[2:] not in (*REPEATABLE, "background") and name in seen:
                problems.append(Problem(name, "is given twice, but takes one file; render each apart, or use a batch"))
            seen.add(name)
            needs_argument &= word.startswith("-")
            kept.append(word)
            if word in known and not known[word].is_flag and left:
                kept.append(left.pop(0))
        ctx.meta[UNKNOWN_FLAGS] = problems
        return super().parse_args(ctx, kept + left)


def _meant_flag(typed: str, known: Collection[str], command: str) -> tuple[str | None, str]:
    """Return the command's flag that was meant, if there is one, and what to tell the user."""
    if typed[2:] in ("format", *extensions()):
        return None, "the output's name picks the format, as in -o out.mp4"
    flags = {tidy_key(flag[2:]): flag for flag in known if flag.startswith("--")}
    # Only the commands that render a preset have use for a scene's keys.
    keys = list(dotted_keys(full_model()) if "--logo" in known else FLAGS)
    key = meant_key(typed[2:], dict.fromkeys([*flags, *(key for key in keys if key != "format")]))
    if key in flags:
        return flags[key], f'did you mean "{flags[key]}"?'
    if key in FLAGS:
        return None, f"`iorender {command}` takes no --{key.replace('_', '-')}"
    if key == "scene":
        return None, "a scene is a command, as in `iorender pop`; to change a preset's, write --set scene=pop"
    is_table = any(each.startswith(f"{key}.") for each in keys)
    return None, f'did you mean "--set {key}{".KEY" * is_table}=VALUE"?' if key else "see --help"


class _ModeOption(click.Option):
    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        # Plugins are looked for only when the help is shown.
        record = super().get_help_record(ctx)
        return record and (record[0], f"{record[1]} Passes: {', '.join(mode_names()[1:])}.")


def _complete_mode(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    before, comma, last = typed.rpartition(",")
    return [before + comma + name for name in mode_names() if name.startswith(last)]


def _option(key: str) -> click.Option:
    field, name = FLAGS[key], key.replace("_", "-")
    summary = field.description
    if field.annotation is bool:
        return click.Option([f"--{name}/--no-{name}", key], default=None, help=summary)
    if field.default not in (None, ()):
        summary += f" Default: {field.default}."
    metavar = field.json_schema_extra["metavar"]
    if key == "mode":
        return _ModeOption(["--mode"], metavar=metavar, help=summary, shell_complete=_complete_mode)
    return click.Option(
        [f"--{name}", key],
        metavar=metavar,
        help=summary,
        type=click.Path(readable=False) if metavar == "FILE" else str,
        multiple=key in REPEATABLE,
    )


def _argument(metavar: str) -> click.Argument:
    """Return a command's argument, which is optional if its metavar is in [brackets]."""
    return click.Argument(["argument"], metavar=metavar, type=click.Path(readable=False), required=metavar[0] != "[")


def rendering_command(
    name: str,
    run: Callable[..., None],
    summary: str,
    examples: Iterable[str],
    *,
    argument: str | None = None,
    keys: Iterable[str] = FLAGS,
    output_help: str | None = None,
) -> click.Command:
    """A command that calls `run` with its argument, if it has one, and a Request."""

    def callback(**given: Any) -> None:
        positional = [given.pop("argument")] if argument else []
        run(*positional, _request(**given))

    params: list[click.Parameter] = [
        *([_argument(argument)] if argument else []),
        click.Option(
            ["-o", "--output"],
            multiple=True,
            metavar="PATH",
            type=click.Path(readable=False),
            help=output_help
            or f"Repeatable. The name picks the format: .{' .'.join(extensions())}, or frames/ for a PNG sequence.",
        ),
        *map(_option, keys),
        click.Option(["--set", "assignments"], multiple=True, metavar="KEY=VALUE", help="Any preset key, dotted."),
        click.Option(["--json", "as_json"], is_flag=True, help="Print a summary on standard output."),
        click.Option(["-q", "--quiet"], is_flag=True, help="Show no progress."),
    ]
    return LenientCommand(name, callback=callback, params=params, help=summary, epilog=examples_text(examples))


def _request(assignments: tuple[str, ...], as_json: bool, quiet: bool, **given: Any) -> Request:
    """Gather the flags and --set into a Request. A key's own flag wins over --set."""
    settings: Settings = {}
    problems = list(click.get_current_context().meta[UNKNOWN_FLAGS])
    for assignment in assignments:
        try:
            settings = merged(settings, parse_assignment(assignment), keep_unset=True)
        except ValueError as error:
            problems.append(Problem("--set", str(error)))
    flags = {key: value for key, value in given.items() if value not in (None, ())}
    if "for" in flags:
        flags["for"] = ",".join(flags["for"])
    for key in flags.keys() & {"font", "partner"}:
        # A blank among them, as from an unset variable, is refused as any empty file name is.
        flags[key] = list(flags[key]) if all(map(str.strip, flags[key])) else ""
    flags |= {key: _line_breaks(flags[key]) for key in ("text", *WORD_SLOTS) if key in flags}
    return Request(merged(settings, flags, keep_unset=True), problems, as_json, quiet)


def examples_text(examples: Iterable[str]) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  iorender {example}" for example in examples)


def _line_breaks(text: str) -> str:
    r"""Shells make a real line break hard to type, so \n is one; \\n is a backslash and an n."""
    return re.sub(r"(\\)?\\n", lambda match: r"\n" if match[1] else "\n", text)
