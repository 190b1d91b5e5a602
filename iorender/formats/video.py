"""MP4, WebM and ProRes, through ffmpeg."""

import struct
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np

from iorender.core.colour import Colour
from iorender.core.errors import Problem
from iorender.core.frame import Pixels
from iorender.core.geometry import Box, Size
from iorender.formats import ffmpeg, matroska
from iorender.formats.clip import AAC_PRIMING, SAMPLE_RATE, Clip
from iorender.formats.format import Encoding, Format, Knobs
from iorender.formats.wav import write_wav

# Unconverted and untagged, #df4a40 plays as #ec583d.
CONVERT = "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+bitexact"
TAG = "setparams=colorspace=bt709:color_primaries=bt709:color_trc={}:range=tv"
# Browsers keep sRGB's levels only if told so. Editors expect BT.709 throughout, and then keep them too.
WEB_TRANSFER, EDITING_TRANSFER = "iec61966-2-1", "bt709"
# The bytes depend on the number of threads, so it must not follow the machine's.
REPEATABLE = ["-threads", "2", "-fflags", "+bitexact", "-flags", "+bitexact", "-map_metadata", "-1"]
# 50 dB below full scale, which leaves room for the noise of an earlier encoding.
SILENCE = 100
# Wider than the chroma filter's reach, so the rim of what is sent is pure background.
RIM = 8
# Ticks a second, for uneven timing.
MP4_CLOCK, WEBM_CLOCK = 90_000, 1000


class Video(Format):
    takes = ("frames", "sound")
    reads = frozenset({"sound"})

    def knobs(self, clip: Clip) -> Knobs:
        rates = (50, 40, 30, 24, 20, 15)
        return Knobs(unseen_quality=50, quality_saving=0.1, frame_rates=rates, rate_saving=0.45, resizes=True)


class Mp4(Video):
    alpha = False

    def validate(self, size: Size, background: Colour | None) -> list[Problem]:
        even = Size(size.width + size.width % 2, size.height + size.height % 2)
        odd = Problem("size", f"{size} has an odd side, which MP4 cannot hold; try {even}, or write .webm")
        return [odd] * (even != size) + super().validate(size, background)

    def padding(self, length: int) -> bytes:
        return struct.pack(">I4s", max(8, length), b"free").ljust(length, b"\0")

    def write(self, clip: Clip, path: Path, encoding: Encoding) -> None:
        # To stay in sync, the priming takes the place of an opening silence, or else the first frame waits for it.
        timing = f"asetpts=N/SR/TB+{AAC_PRIMING}/SR/TB"
        if encoding.sound and _opens_with_sound(clip):
            wait = Fraction(AAC_PRIMING, SAMPLE_RATE)
            clip = replace(clip, starts=[Fraction(0), *(clip.start(index + 1) + wait for index in range(clip.count))])
        else:
            timing = f"atrim=start_sample={AAC_PRIMING},{timing}"
        sound = ["-af", timing, "-c:a", "aac", "-b:a", "128k"]
        container = ["-movflags", "+faststart", "-use_editlist", "0", "-f", "mp4"]
        _encode(clip, path, encoding, "yuv420p", [*x264_settings(encoding.quality), *container], sound, MP4_CLOCK)


def x264_settings(quality: int) -> list[str]:
    # veryfast is as small as medium on flat artwork, for 60% of its CPU. Below 1, browsers cannot play it.
    crf = np.interp(quality, [1, 80, 100], [44, 18, 1])
    # With no edit list, B-frames would delay the picture.
    return ["-c:v", "libx264", "-preset", "veryfast", "-crf", f"{crf:.1f}", "-bf", "0", *REPEATABLE]


class Webm(Video):
    def write(self, clip: Clip, path: Path, encoding: Encoding) -> None:
        crf = round(np.interp(encoding.quality, [1, 80, 100], [63, 24, 0]))
        rate = ["-lossless", "1"] if encoding.quality == 100 else ["-crf", str(crf), "-b:v", "0"]
        speed = ["-deadline", "good", "-cpu-used", "5", "-row-mt", "1", "-auto-alt-ref", "0", "-lag-in-frames", "0"]
        video = ["-c:v", "libvpx-vp9", *rate, *speed, *REPEATABLE, "-f", "webm"]
        pixel_format = "yuva420p" if clip.transparent else "yuv420p"
        _encode(clip, path, encoding, pixel_format, video, ["-c:a", "libopus", "-b:a", "96k"], WEBM_CLOCK)


class Mov(Video):
    """ProRes 4444 with straight alpha, for video editors."""

    even_rate = True

    def knobs(self, clip: Clip) -> Knobs:
        # Every frame is coded alone, so bytes follow the rate. These are the rates that timelines have.
        return Knobs(unseen_quality=62, quality_saving=0.04, frame_rates=(50, 30, 25, 24), rate_saving=1, resizes=True)

    def write(self, clip: Clip, path: Path, encoding: Encoding) -> None:
        # A fixed quantiser spares the encoder its search for one, which is most of its time.
        quantiser = round(np.interp(encoding.quality, [1, 80, 100], [60, 4, 1]))
        video = ["-c:v", "prores_ks", "-profile:v", "4444", "-qscale:v", str(quantiser), "-qmax", "60", *REPEATABLE]
        video += ["-alpha_bits", "16" if clip.transparent else "0"]
        video += ["-movflags", "+faststart+write_colr", "-use_editlist", "0", "-f", "mov"]
        pixel_format = "yuva444p10le" if clip.transparent else "yuv444p10le"
        clip = clip.resampled(clip.fps)
        _encode(clip, path, encoding, pixel_format, video, ["-c:a", "pcm_s16le"], MP4_CLOCK, EDITING_TRANSFER)


def _encode(
    clip: Clip,
    path: Path,
    encoding: Encoding,
    pixel_format: str,
    video: Sequence[str],
    sound: Sequence[str],
    clock: int,
    transfer: str = WEB_TRANSFER,
) -> None:
    box = _piped_box(clip)
    is_even = not (clip.size.width % 2 or clip.size.height % 2)
    converted = clip.whole_frames and pixel_format == "yuv420p" and clip.starts is None and is_even
    filters = [*(() if converted else (CONVERT, f"format={pixel_format}")), TAG.format(transfer)]
    if box != clip.size.box:
        # Converting colour costs more than encoding it, so the bare margins are added afterwards.
        width, height = clip.size
        margins = f"{box.left}:{width - box.right}:{box.top}:{height - box.bottom}"
        filters += [f"pad={width}:{height}:{box.left}:{box.top}", f"fillborders={margins}:mode=smear"]
    if clip.starts is None:
        source = ["-f", "rawvideo", "-pixel_format", pixel_format if converted else "rgba"]
        source += ["-video_size", f"{box.width}x{box.height}", "-framerate", str(clip.fps)]
    else:
        # Left to probe, ffmpeg would hold many frames in memory.
        source = ["-f", "matroska", "-probesize", "32"]
        video = ["-fps_mode", "passthrough", "-enc_time_base:v", f"1/{clock}", *video]
    with _sound_input(clip, encoding) as track:
        arguments = [*source, "-i", "pipe:0", *([*track, *sound] if track else [])]
        arguments += ["-filter_threads", "1", "-vf", ",".join(filters), *video, "-y", ffmpeg.local(path)]
        with ffmpeg.feeding(arguments) as pipe:
            if converted:
                from iorender.formats.yuv import yuv420_frames

                for planes in yuv420_frames(clip.steady(), clip.size):
                    pipe.write(planes.data)
            elif clip.starts is None:
                for picture in clip.steady():
                    pipe.write(picture.crop(box).data)
            else:
                matroska.stream_frames(pipe, box.size, clip.fps, _timed(clip, box, clock))


def _timed(clip: Clip, box: Box, clock: int) -> Iterator[tuple[Pixels, int]]:
    """Frames with their lengths in Matroska's ticks, less any too short for the output's clock to tell apart."""
    ticks = now = 0
    for picture, delay in clip.timed(clock):
        ticks += delay
        before, now = now, ticks * matroska.TICKS_PER_SECOND // clock
        if delay:
            yield picture.crop(box), now - before


@contextmanager
def _sound_input(clip: Clip, encoding: Encoding) -> Iterator[list[str]]:
    """ffmpeg's arguments for reading the sound from a temporary file; none if there is to be no sound."""
    with ExitStack() as cleanup:
        arguments = []
        if encoding.sound and clip.sound is not None:
            with ffmpeg.using_temporary_folder():
                wav = Path(cleanup.enter_context(tempfile.TemporaryDirectory()), "sound.wav")
                write_wav(clip, wav)
            arguments = ["-i", ffmpeg.local(wav)]
        yield arguments


def _opens_with_sound(clip: Clip) -> bool:
    """Whether anything is heard in the time that AAC's priming takes."""
    left = AAC_PRIMING
    for chunk in clip.sound() if clip.sound else ():
        if np.abs(chunk[:left].astype(np.int32)).max(initial=0) > SILENCE:
            return True
        if (left := left - len(chunk)) <= 0:
            break
    return False


def _piped_box(clip: Clip) -> Box:
    """The part of each frame that is piped to ffmpeg, which fills the margins round it with the background."""
    width, height = clip.size
    if clip.bounds is None or width % 2 or height % 2:
        return clip.size.box
    # fillborders refuses a margin that is over half of the frame.
    centre = Box(width // 2, height // 2, width // 2 + 1, height // 2 + 1)
    return clip.bounds.union(centre).grown(RIM).snapped(2, 2).intersection(clip.size.box)
