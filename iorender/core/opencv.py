"""A message for an OpenCV that is missing or broken. Its several packages share one folder, and damage each other."""

from collections.abc import Iterator
from contextlib import contextmanager

from iorender.core.errors import IorenderError

REINSTALL_OPENCV = (
    "uninstall any other OpenCV package, then run: "
    'pip install --force-reinstall --no-deps "opencv-contrib-python-headless!=5.0.0.93"'
)


def require_opencv() -> None:
    try:
        # Uninstalling one of two OpenCV packages leaves an empty cv2, which imports.
        from cv2 import resize  # noqa: F401
    except Exception as error:  # its loader lets through whatever a mixed install happens to raise
        cause = str(error).strip().partition("\n")[0]
        raise IorenderError(f"OpenCV cannot be loaded ({cause}); {REINSTALL_OPENCV}") from None


@contextmanager
def explaining_opencv_failure() -> Iterator[None]:
    """Blame an unexpected error on OpenCV if that does not load. Checking first would slow jobs that never use it."""
    try:
        yield
    except (ImportError, AttributeError):
        require_opencv()
        raise
