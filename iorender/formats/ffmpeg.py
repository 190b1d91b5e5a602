"""Running the bundled ffmpeg, and reporting its failures in its own words."""

import errno
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO

from iorender.core.errors import IorenderError

# With the usual 64 KiB, a frame costs dozens of context switches.
PIPE_BYTES = 1 << 20


class FfmpegError(IorenderError):
    pass


def local(path: Path) -> str:
    """A path that ffmpeg cannot take for an option or an address."""
    return f"file:{path}"


def command(arguments: Sequence[str], level: str = "error") -> list[str]:
    from imageio_ffmpeg import get_ffmpeg_exe

    try:
        return [get_ffmpeg_exe(), "-hide_banner", "-nostdin", "-loglevel", level, *arguments]
    except RuntimeError as error:
        raise FfmpegError(str(error)) from None


@contextmanager
def using_temporary_folder() -> Iterator[None]:
    """Blame the temporary folder, rather than the output, for what the block cannot write."""
    try:
        yield
    except OSError as error:
        raise IorenderError(
            f"cannot write in the temporary folder: {error.strerror or error}; free some space there, or set TMPDIR"
        ) from None


@contextmanager
def scratch_file(content: bytes = b"") -> Iterator[IO[bytes]]:
    """Yield a temporary file with no name, at its start. It is unbuffered, as ffmpeg may share its position."""
    with ExitStack() as cleanup:
        with using_temporary_folder():
            file = cleanup.enter_context(tempfile.TemporaryFile(buffering=0))
            left = memoryview(content)
            while left:
                left = left[file.write(left) :]
            file.seek(0)
        yield file


@contextmanager
def feeding(arguments: Sequence[str]) -> Iterator[IO[bytes]]:
    """Run ffmpeg on what the block writes."""
    with _running(arguments, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        assert process.stdin is not None
        stopped_early = False
        try:
            yield process.stdin
            process.stdin.flush()
        except OSError as error:
            # Windows reports a closed pipe as an invalid argument.
            if error.errno not in (errno.EPIPE, errno.EINVAL):
                raise
            stopped_early = True
        finally:
            with suppress(OSError):
                process.stdin.close()
    if stopped_early:
        raise FfmpegError("ffmpeg stopped before the last frame and gave no reason")


@contextmanager
def reading(
    arguments: Sequence[str], source: IO[bytes] | None = None, log: IO[bytes] | None = None
) -> Iterator[IO[bytes]]:
    """Run ffmpeg and read its output, which the block must drain.

    `source` is a file for its standard input. `log` is one that takes all that it says, and not only its errors.
    """
    with _running(arguments, source or subprocess.DEVNULL, subprocess.PIPE, log) as process:
        assert process.stdout is not None
        with process.stdout:
            yield process.stdout


@contextmanager
def _running(
    arguments: Sequence[str], stdin: int | IO[bytes], stdout: int, full_log: IO[bytes] | None = None
) -> Iterator["subprocess.Popen[bytes]"]:
    # A file rather than a pipe, which would stall ffmpeg once it filled.
    with nullcontext(full_log) if full_log else scratch_file() as log:
        try:
            words = command(arguments, "info" if full_log else "error")
            process = subprocess.Popen(words, stdin=stdin, stdout=stdout, stderr=log)
        except OSError as error:
            raise FfmpegError(f"cannot run ffmpeg ({error.filename}): {error.strerror}") from None
        try:
            _enlarge_pipe(process.stdin or process.stdout)
            yield process
            status = process.wait()
        finally:
            process.kill()
            process.wait()
        if status:
            log.seek(0)
            said = "\n  ".join(log.read().decode(errors="replace").strip().splitlines()[:8])
            silent = (signal.strsignal(-status) if status < 0 else None) or "it gave no reason"
            raise FfmpegError(f"ffmpeg failed with status {status}:\n  {said or silent}")


def _enlarge_pipe(pipe: IO[bytes] | None) -> None:
    """Enlarge a pipe's buffer. Only Linux can, and it refuses once the user's quota of pipe memory is spent."""
    if sys.platform == "linux" and pipe is not None:
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
