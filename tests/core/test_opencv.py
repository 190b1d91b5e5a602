"""A missing or broken OpenCV is named, with how to mend it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import COMMAND, ROOT, WORDMARK

ABSENT = "raise ModuleNotFoundError(\"No module named 'cv2'\")"
NO_LIBRARY = 'raise ImportError("libGL.so.1: cannot open shared object file")'
MIXED = "raise AttributeError(\"module 'cv2' has no attribute 'gapi_wip_gst_GStreamerPipeline'\")"
PYTHON = f"""
import iorender
try:
    list(iorender.frames("still", logo={str(WORDMARK)!r}))
except iorender.IorenderError as error:
    raise SystemExit(str(error))
"""


@pytest.mark.parametrize(
    ("cv2", "command"),
    [
        (ABSENT, [*COMMAND, "still", "--logo", WORDMARK]),
        ("", [*COMMAND, "still", "--logo", WORDMARK]),
        (NO_LIBRARY, [*COMMAND, "batch", "jobs.toml"]),
        (MIXED, [sys.executable, "-c", PYTHON]),
    ],
    ids=["command", "emptied", "batch", "python"],
)
def test_no_traceback(cv2, command):
    Path("site").mkdir()
    Path("site/cv2.py").write_text(cv2)
    Path("jobs.toml").write_text('[[jobs]]\npreset = "tap"\nmode = "crt"\nsize = "64x64"\noutput = "a.png"')
    paths = os.pathsep.join([str(Path("site").resolve()), str(ROOT)])
    result = subprocess.run(command, env=os.environ | {"PYTHONPATH": paths}, capture_output=True, text=True)
    assert result.returncode == 1
    assert "OpenCV cannot be loaded" in result.stderr
    assert "Traceback" not in result.stderr
