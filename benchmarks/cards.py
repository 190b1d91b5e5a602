"""200 cards of a logo and two lines, against satori with resvg-js: `python -m benchmarks.cards [ROUNDS]`.

The peer is measured if it is found: `npm install --prefix build satori @resvg/resvg-js`.
"""

import csv
import io
import json
import sys
import tempfile
from pathlib import Path

from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

from benchmarks.job import WORDMARK
from benchmarks.measure import IORENDER, TARGET_HEADER, against, in_turn, table
from iorender.artwork.text.typeface import default_font

PACKAGES = Path("build/node_modules")
WIDTH, HEIGHT = 1200, 630
CARDS = [
    {"id": number, "headline": f"Release notes for week {number}", "caption": f"Written by team {number * 7}"}
    for number in range(1, 201)
]
MANIFEST = f"""
[[jobs]]
data = "cards.csv"
preset = "still"
logo = {json.dumps(str(WORDMARK))}
headline = "{{headline}}"
caption = "{{caption}}"
size = "{WIDTH}x{HEIGHT}"
output = "{{id}}.png"
"""


def our_command(folder):
    with (folder / "cards.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, CARDS[0])
        writer.writeheader()
        writer.writerows(CARDS)
    (folder / "cards.toml").write_text(MANIFEST)
    return [*IORENDER, "batch", folder / "cards.toml", "-q", "--force", "--jobs", 1]


def satori_command(folder):
    """satori reads no variable font, so it gets ours at the two weights, made before the clock starts."""
    fonts = {weight: str(folder / f"{weight}.ttf") for weight in (500, 800)}
    for weight, path in fonts.items():
        instantiateVariableFont(TTFont(io.BytesIO(default_font().data)), {"wght": weight}).save(path)
    job = {"width": WIDTH, "height": HEIGHT, "logo": str(WORDMARK), "fonts": fonts, "cards": CARDS}
    (folder / "cards.json").write_text(json.dumps(job))
    (folder / "dist").mkdir()
    return ["node", Path(__file__).with_name("satori.mjs"), PACKAGES, folder / "cards.json", folder / "dist"]


def main(rounds=3):
    contestants = {"iorender": our_command}
    if (PACKAGES / "satori").is_dir():
        contestants["satori + resvg-js"] = satori_command
    with tempfile.TemporaryDirectory() as temporary:
        folders = {name: Path(tempfile.mkdtemp(dir=temporary)) for name in contestants}
        costs = in_turn({name: [command(folders[name])] for name, command in contestants.items()}, rounds)
        sizes = {
            name: sum((folder / f"dist/{card['id']}.png").stat().st_size for card in CARDS) / len(CARDS)
            for name, folder in folders.items()
        }
    rows = [
        [name, f"{cost.cpu:.2f}", f"{cost.megabytes:.0f}", f"{sizes[name] / 1000:.1f}"] for name, cost in costs.items()
    ]
    table([f"{len(CARDS)} cards", "CPU s", "Peak MB", "KB a card"], rows)
    ours, *peers = costs.values()
    table(TARGET_HEADER, [against("cards: CPU against satori's", ours.cpu / peer.cpu, most=0.9) for peer in peers])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
