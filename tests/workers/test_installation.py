import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from iorender.workers.installation import FRONT_ENDS, LIBRARIES, PACKAGE, code_digest, library_versions, source_files
from tests.support import ROOT, listing


def digest_of_copy():
    script = "from iorender.workers.installation import code_digest; print(code_digest())"
    environment = os.environ | {"PYTHONPATH": str(Path.cwd())}
    return subprocess.check_output([sys.executable, "-c", script], env=environment, text=True).strip()


def test_the_code_digest_follows_what_renders_and_not_how_it_was_installed():
    # As a wheel built from a CRLF checkout lays it out.
    shutil.copytree(ROOT / "iorender", "iorender", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(ROOT / "presets", "iorender/presets")
    shutil.copytree(ROOT / "styles", "iorender/styles")
    for path in map(Path, listing()):
        path.write_bytes(re.sub(rb"\r?\n", b"\r\n", path.read_bytes()))
    for name in ("cli/batch.py", "core/.#frame.py", "core/frame.py~"):
        Path("iorender", name).write_text("# no concern of a render")
    digests = [digest_of_copy()]
    assert digests == [code_digest()]
    for name in ("physics/springs.py", "deliver/targets.toml"):
        with Path("iorender", name).open("a") as file:
            file.write("# changed\n")
        digests.append(digest_of_copy())
    assert len(set(digests)) == 3


def test_no_kind_of_data_is_left_out_of_the_code_digest():
    shipped = [name for name in listing(PACKAGE) if not re.search(r"(^|/)\.|\.pyc|py\.typed", name)]
    assert {name for name in shipped if name.partition("/")[0] not in FRONT_ENDS} <= set(source_files())


def test_every_library_that_draws_is_recorded_and_found():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    # These read inputs, serve front ends or find other files. ffmpeg has a version of its own.
    drawing_nothing = "aiohttp babel brand-yml brotli chardet click fontpkg imageio imageio-ffmpeg pydantic rich"
    names = {re.match(r"[\w-]+", requirement)[0] for requirement in declared}
    assert set(LIBRARIES) == names - {*drawing_nothing.split(), "ruamel", "tomlkit", "webencodings"}
    assert list(library_versions()) == [*LIBRARIES, "ffmpeg"]
