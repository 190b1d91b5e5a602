"""The command that runs a pass over an existing file."""

from pathlib import Path

from iorender.cli.console import print_summary, showing_progress
from iorender.cli.flags import Request, rendering_command


def _fx(name: str, request: Request) -> None:
    from iorender.deliver.fx import prepare_fx
    from iorender.deliver.write import write

    plan = prepare_fx(Path(name), request.settings, request.problems)
    with showing_progress(request.quiet) as progress:
        summary = write(plan, progress)
    print_summary(summary, request.as_json, request.quiet)


fx = rendering_command(
    "fx",
    _fx,
    "Run a pixel pass over an image, GIF, video or folder of numbered frames, "
    "keeping its size, timing, transparency and sound. "
    "Here the mode is eightbit unless you give another, and the output is <name>-<mode> in the same format.",
    [
        "fx clip.mp4 --mode ascii -o ascii.mp4",
        "fx sticker.gif --set eightbit.block=6",
        "fx frames/ --fps 24 -o out.gif",
    ],
    argument="INPUT",
    keys=("mode", "background", "fps", "plays", "quality", "at", "matte", "music", "music_start"),
)
