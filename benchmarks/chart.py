"""Bytes against quality, a panel for each job, as SVG."""

import math

PANEL, HEIGHT, LEFT, TOP, WIDE, TALL = 225, 300, 38, 34, 170, 180
LOWEST, EXACT = 17, 65
COLOURS = ["#7445f5", "#20232a", "#9aa1af", "#2f8bff", "#ff9f1c", "#e5383b"]


def text(x, y, words, anchor="middle", weight=400):
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" font-weight="{weight}">{words}</text>'


def dot(x, y, index):
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{4.5 if index else 7}" fill="{COLOURS[index]}" stroke="#fff"/>'


def panel(job, results):
    sizes = [size for size, _ in results.values()]
    low, high = math.log10(min(sizes)) - 0.15, math.log10(max(sizes)) + 0.15

    def place(size, quality):
        up = (min(max(quality, LOWEST), EXACT) - LOWEST) / (EXACT - LOWEST)
        return LEFT + WIDE * (math.log10(size) - low) / (high - low), TOP + TALL * (1 - up)

    yield text(LEFT + WIDE / 2, 20, job, weight=700)
    for quality in (20, 30, 40, 50, 60, EXACT):
        y = place(1, quality)[1]
        yield f'<path d="M{LEFT} {y}h{WIDE}" stroke="#e3e5ea"/>' + text(
            LEFT - 5, y + 4, quality if quality < EXACT else "exact", "end"
        )
    for size in (step * 10**power for power in range(4, 9) for step in (1, 2, 5)):
        if low <= math.log10(size) <= high:
            yield text(place(size, 0)[0], TOP + TALL + 16, f"{size / 1e6:g}")
    yield from (dot(*place(*result), index) for index, result in enumerate(results.values()))


def draw_chart(results, path):
    width = PANEL * len(results)
    parts = [
        f'<g transform="translate({PANEL * index})">{"".join(panel(*job))}</g>'
        for index, job in enumerate(results.items())
    ]
    parts.append(
        text(width / 2, TOP + TALL + 38, "Across: MB, on a log scale. Up: PSNR over the ink, in dB. Top left is best.")
    )
    for index, name in enumerate(next(iter(results.values()))):
        parts.append(dot(60 + 140 * index, HEIGHT - 22, index) + text(72 + 140 * index, HEIGHT - 18, name, "start"))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {HEIGHT}" font-family="sans-serif" '
        f'font-size="12" fill="#20232a"><rect width="100%" height="100%" fill="#fff"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )
