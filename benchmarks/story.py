"""The preset `story` as a 1080p MP4, and its memory with many shots: `python -m benchmarks.story`."""

import tempfile
from pathlib import Path

from benchmarks.job import WORDMARK
from benchmarks.measure import FFMPEG, IORENDER, TARGET_HEADER, against, in_turn, run, table
from iorender.config.options import DEFAULT_QUALITY
from iorender.config.preset import built_in_text
from iorender.formats.readers import read_media
from iorender.formats.video import x264_settings

FLAGS = ["--logo", WORDMARK, "--size", "1920x1080", "--fps", 30, "-q"]


def main():
    with tempfile.TemporaryDirectory() as folder:
        video, longer = Path(folder, "story.mp4"), Path(folder, "forty.toml")
        again = [*FFMPEG, "-i", video, *x264_settings(DEFAULT_QUALITY), Path(folder, "again.mp4")]
        costs = in_turn({"story": [[*IORENDER, "render", "story", *FLAGS, "-o", video]], "ffmpeg": [again]})
        seconds = float(read_media(video).seconds)
        top, mark, shots = built_in_text("story").partition("[[shots]]")
        longer.write_text(top + 10 * (mark + shots), encoding="utf-8")
        forty = run([*IORENDER, "render", longer, *FLAGS, "-o", video])
    story = costs["story"]
    table(
        ["Job", "CPU, s", "Wall, s", "Peak, MB"],
        [[name, *(f"{figure:.1f}" for figure in cost)] for name, cost in {**costs, "40 shots": forty}.items()],
    )
    table(
        TARGET_HEADER,
        [
            against("CPU, against ffmpeg re-encoding the file", story.cpu / costs["ffmpeg"].cpu, most=2),
            against(f"Wall time, against its length of {seconds:g} s", story.wall / seconds, most=1),
            against("Peak memory with 40 shots, against four", forty.megabytes / story.megabytes, most=1.3),
        ],
    )


if __name__ == "__main__":
    main()
