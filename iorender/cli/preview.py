"""The command that opens the live preview."""

from contextlib import ExitStack, suppress
from functools import partial

import click

from iorender.cli.flags import examples_text
from iorender.core.opencv import require_opencv


@click.command(epilog=examples_text(["preview tap", "preview launch.toml --port 8013 --no-open"]))
@click.argument("preset", metavar="NAME|FILE.toml", type=click.Path(readable=False))
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Default: 0, which takes a free one."
)
@click.option("--no-open", is_flag=True, help="Only print the address.")
def preview(preset: str, port: int, no_open: bool) -> None:
    """Play and tune a preset in a browser, and save the take."""
    from iorender.preview.browser import opening
    from iorender.preview.server import serve

    def announce(address: str) -> None:
        click.echo(address)
        click.echo("If no page opens, paste that address into a browser. Ctrl-C stops the preview.", err=True)
        if not no_open:
            # The address is printed, so a folder that cannot be written to need not stop the preview.
            with suppress(OSError):
                stack.enter_context(opening(address))

    # Almost any edit would need it, where a failure could only be logged.
    require_opencv()
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        serve(preset, port, announce, partial(click.echo, err=True))
