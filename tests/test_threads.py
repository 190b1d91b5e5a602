"""The command line gives OpenCV and BLAS one thread, but a Python caller or a Dask worker may give them any number."""

import os
import subprocess
import sys

from iorender.core.registry import EFFECTS, SCENES
from tests.support import ROOT

DIGESTS = """
import hashlib, iorender

for scene, settings in {jobs!r}:
    print(scene, settings, hashlib.sha256(b"".join(iorender.frames(scene, **settings))).hexdigest())
"""


def test_no_scene_or_mode_depends_on_the_number_of_threads():
    logo, small = {"logo": str(ROOT / "examples" / "finch.svg")}, {"size": "160x90", "fps": 2}
    jobs = [(scene, logo | small) for scene in SCENES.built_in]
    jobs += [("tap", {"text": "Hi", "mode": mode, "duration": 1} | small) for mode in ("home", *EFFECTS.built_in)]
    # A large melt is drawn from coarse cells, and an emoji's keyline from a finer copy.
    jobs += [("melt", logo | {"size": "960x540", "fps": 1}), ("still", {"text": "Hi", "for_": "slack-emoji"})]

    def digests(threads):
        environment = os.environ | {"OPENCV_FOR_THREADS_NUM": threads, "OPENBLAS_NUM_THREADS": threads}
        command = [sys.executable, "-W", "ignore", "-c", DIGESTS.format(jobs=jobs)]
        return subprocess.check_output(command, env=environment, text=True).splitlines()

    alone = digests("1")
    assert len(alone) == len(jobs)
    assert digests("3") == alone
