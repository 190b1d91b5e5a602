import json
from pathlib import Path

from tests.support import run

QUICK = '[defaults]\nsize = "64x36"\nduration = 0.2\n'


def manifest(jobs, rows=None):
    Path("assets.toml").write_text(f'out = "dist"\n{QUICK}[[jobs]]\n{jobs}\n', encoding="utf-8")
    if rows is not None:
        Path("rows.csv").write_bytes(rows if isinstance(rows, bytes) else rows.encode())
    return "assets.toml"


def batch(*flags, status=0):
    """Each job's line of the report, by its output."""
    run("batch", "assets.toml", "--report", "report.json", *flags, status=status)
    return {job["output"]: job for job in json.loads(Path("report.json").read_text())["jobs"]}


def having(status, report):
    return sorted(name for name, job in report.items() if job["status"] == status)
