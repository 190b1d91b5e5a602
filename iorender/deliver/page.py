"""A page that shows finished files side by side, each on light and on dark."""

from collections.abc import Iterable
from html import escape
from pathlib import Path, PurePath
from urllib.parse import quote

from iorender.core.files import describe_bytes, reading, replacing
from iorender.core.progress import Progress
from iorender.deliver.summary import Written, figures

MARK = '<meta name="generator" content="iorender">'
VIDEO, IMAGE = (".mp4", ".webm"), (".gif", ".webp", ".apng", ".png", ".svg")
TEXT = (".txt", ".cast")
STYLE = """
:root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --ink: #20232a; --quiet: #626977 }
@media (prefers-color-scheme: dark) {
  :root { --page: #131519; --card: #1e2127; --ink: #eceef2; --quiet: #9aa1af }
}
body { margin: 0; padding: 2rem; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif }
h1 { margin: 0 0 1.5rem; font-size: 1.5rem }
main { display: grid; gap: 1.25rem; grid-template-columns: repeat(auto-fill, minmax(min(100%, 22rem), 1fr)) }
figure { display: grid; grid-row: span 2; grid-template: subgrid / 100%; gap: 0; margin: 0; overflow: hidden;
  border-radius: 12px; background: var(--card); box-shadow: 0 0 0 1px #8884 }
.stage { display: flex; flex-wrap: wrap; border-bottom: 1px solid #8884 }
.stage div { display: flex; flex: 1 1 auto; min-width: 0; padding: .75rem;
  align-items: center; justify-content: center }
.light { background: #fff }
.dark { background: #0d1117 }
.stage img, .stage video { display: block; width: auto; height: auto; max-width: 100%; max-height: 13rem }
picture { min-width: 0 }
figure:not(:has(.stage)) { display: block; align-self: start }
.failed { box-shadow: 0 0 0 2px #d1242f }
figcaption { padding: .8rem 1rem 1rem; overflow-wrap: anywhere }
figcaption a { color: inherit; font-weight: 650 }
figcaption p { margin: .1rem 0 0; font-size: 13.5px; color: var(--quiet) }
pre { margin: .7rem 0 0; padding: .6rem; border-radius: 8px; background: var(--page); font-size: 11.5px;
  white-space: pre-wrap; user-select: all }
"""


def address(path: PurePath) -> str:
    return quote(path.as_posix())


def embedded(path: PurePath) -> str:
    """Return the markup that shows a file, or nothing if a browser cannot show it."""
    if path.suffix.lower() in VIDEO:
        # Controls would cover a small video. Browsers play a muted one only while it is in view.
        return f'<video src="{address(path)}" autoplay loop muted playsinline></video>'
    return f'<img src="{address(path)}" alt="" loading="lazy">' if path.suffix.lower() in IMAGE else ""


def figures_line(written: Written) -> str:
    """Return a file's size, length and bytes as one line. Sound and text get no size in pixels."""
    line, ending = figures(written, " · "), PurePath(written["path"]).suffix.lower()
    if ending == ".wav":
        return f"{written['seconds']:g} s · {describe_bytes(written['bytes'])}"
    return line.partition(" · ")[2] if ending in TEXT else line


def card(path: PurePath, shown: str, lines: Iterable[str], snippet: str = "") -> str:
    """Return a file's card as HTML. `shown` is markup; all else is text, and is escaped."""
    details = "".join(f"<p>{escape(line)}</p>" for line in lines if line) + (
        snippet and f"<pre>{escape(snippet)}</pre>"
    )
    link = f'<a href="{address(path)}">{escape(path.as_posix())}</a>'
    stage = shown and f'<div class="stage"><div class="light">{shown}</div><div class="dark">{shown}</div></div>'
    return f"<figure>{stage}<figcaption>{link}{details}</figcaption></figure>\n"


def failure_card(name: str, error: str) -> str:
    """Return the card of a file that failed. It has no link, as the file is missing or is an older one."""
    caption = f"<b>{escape(name)}</b><p>failed: {escape(error)}</p>"
    return f'<figure class="failed"><figcaption>{caption}</figcaption></figure>\n'


def write_sheet(path: Path, title: str, cards: Iterable[str], progress: Progress) -> None:
    if not may_replace(path, progress):
        return
    head = f'<meta charset="utf-8">{MARK}<meta name="viewport" content="width=device-width">'
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        file.write(f'<!doctype html>\n<html lang="en">\n{head}\n<title>{escape(title)}</title>\n')
        file.write(f"<style>{STYLE}</style>\n<h1>{escape(title)}</h1>\n<main>\n")
        file.writelines(cards)
        file.write("</main>\n</html>\n")


def may_replace(path: Path, progress: Progress) -> bool:
    """Whether the path is free or holds a page that iorender wrote. If not, the user gets a notice."""
    if not path.exists():
        return True
    if path.is_file():
        with reading(path), path.open("rb") as file:
            if MARK.encode() in file.read(256):
                return True
    progress.notice(f"{path} is not iorender's, so it was left as it is and no page was written")
    return False
