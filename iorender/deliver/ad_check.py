"""Holding an HTML5 ad's zip, from any tool, to the rules that ad networks publish."""

import math
import posixpath
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from iorender.core.errors import counted
from iorender.core.files import describe_bytes
from iorender.core.geometry import Size
from iorender.deliver.targets import Target, find_target
from iorender.formats.readers.ad_markup import Markup
from iorender.formats.readers.ads import PICTURES, TEXTS, Ad, ending_of, read_ad

FORMAT, USUAL_TARGET = "zip", "html5-ad"
# Google Ads' own limits. The target has the tighter ones of the IAB and of publishers.
MOST_FILES, MOST_BYTES, MOST_SECONDS = 40, 600_000, 30
CLICK_TAG = re.compile(r"""(?:\bvar\s+|\bwindow\.|,\s{0,9})clickTag\s*=(?!=)\s*(?:(["'`])(.{0,4096}?)(?<!\\)\1)?""")
OPENS_CLICK_TAG = re.compile(r"\bopen\([^)]{0,99}clickTag|\.href\s*=\s*(window\.)?clickTag")
TIMERS = re.compile(r"\b(requestAnimationFrame|setInterval|setTimeout|gsap|TweenMax|TweenLite|createjs)\b|\.animate\(")
# So many names are given in one finding.
MOST_NAMED = 3


def check_ad(path: Path, targets: Sequence[Target]) -> dict[str, Any]:
    """Return the report on an ad's zip. Its `problems` fail the check, and its `warnings` do not."""
    ad = read_ad(path)
    page = ad.texts[ad.page] if ad.page else None
    size = _size_in(page.ad_size or "") if page else None
    code = "\n".join(script for text in ad.texts.values() for script in text.scripts)
    click_tag, is_scripted = CLICK_TAG.search(code), bool(TIMERS.search(code))
    lengths = {name: text.seconds for name, text in ad.texts.items()} | ad.picture_seconds
    seconds = max(lengths.values(), default=0)

    problems = [*_file_problems(ad), *_page_problems(ad.page, page, size), *_address_problems(ad)]
    warnings = ["a script may move it, and how long for was not measured"] * is_scripted
    if seconds > MOST_SECONDS:
        name = _listed([name for name in lengths if lengths[name] > MOST_SECONDS])
        overlong = f"{name} moves {_duration(seconds)}, but motion must stop by {MOST_SECONDS} s"
        # A script can stop a CSS animation that would go on.
        (warnings if is_scripted and seconds not in ad.picture_seconds.values() else problems).append(overlong)
    if click_tag is None:
        problems += ['it declares no clickTag; add <script>var clickTag = "https://…";</script>'] * bool(page)
    elif click_tag[2] and not re.match(r"https?://|[%\[{$]", click_tag[2], re.IGNORECASE):
        problems.append(f"its clickTag is {_listed([click_tag[2]])}, which is not an http or https address")
    elif not OPENS_CLICK_TAG.search(code):
        warnings.append("nothing was found that opens its clickTag in a new tab")
    elif click_tag[2] == "":
        warnings.append("its clickTag is empty, so a click goes nowhere until the ad server sets it")
    if page and "svg" in page.tags:
        warnings.append(f"{ad.page} has inline SVG, which some publishers reject; make it a separate file")

    problems += [fault for target in targets for fault in _target_faults(target, ad, size, seconds)]
    usual = find_target(USUAL_TARGET, {})
    if not targets and ad.bytes <= MOST_BYTES:
        warnings += _target_faults(usual, ad, size, 0)
    if usual.rules.repeats_within and usual.rules.repeats_within < seconds <= MOST_SECONDS:
        warnings.append(f"it moves {_duration(seconds)}; some publishers take {usual.rules.repeats_within:g} s at most")
    return {
        "path": str(path),
        "format": FORMAT,
        "width": size and size.width,
        "height": size and size.height,
        "bytes": ad.bytes,
        "files": len(ad.names),
        "seconds": None if seconds == math.inf else round(seconds, 3),
        "link": click_tag and click_tag[2],
        "warnings": warnings,
        "targets": [target.name for target in targets],
        "problems": problems,
        "ok": not problems,
    }


def _file_problems(ad: Ad) -> Iterator[str]:
    if ad.bytes > MOST_BYTES:
        yield f"it is {describe_bytes(ad.bytes)}, but an ad may be at most {MOST_BYTES:,} bytes"
    if len(ad.names) > MOST_FILES:
        yield f"it holds {counted(len(ad.names), 'file')}, but an ad may hold at most {MOST_FILES}"
    # macOS adds a ._ file beside each, with the same ending.
    litter = [name for name in ad.names if name.startswith("__MACOSX/") or posixpath.basename(name) == ".DS_Store"]
    if litter:
        yield f"it holds files that macOS added: {_listed(litter)}; take them out with zip -d"
    if foreign := sorted({name for name in ad.names if ending_of(name) not in (*TEXTS, *PICTURES)} - {*litter}):
        yield f"it holds {_listed(foreign)}, but an ad may hold only HTML, CSS, JS, GIF, PNG, JPEG and SVG"
    if astray := [name for name in ad.names if re.search(r"^/|^\w:|\\|(^|/)\.\.(/|$)", name)]:
        yield f"it holds {_listed(astray)}, but a name must lead down from the top of the zip, by forward slashes"
    if unreadable := sorted({*ad.unreadable} - {*litter}):
        yield f"{_listed(unreadable)} cannot be read as what its name says; export it again"


def _page_problems(name: str | None, page: Markup | None, size: Size | None) -> Iterator[str]:
    if page is None:
        yield "it holds no HTML file"
        return
    needs = {"<!DOCTYPE html>": page.has_doctype, "<html>": "html" in page.tags, "<body>": "body" in page.tags}
    needs['<meta name="ad.size" content="width=300,height=250"> with its own size'] = size is not None
    yield from (f"{name} lacks {markup}" for markup, has in needs.items() if not has)


def _address_problems(ad: Ad) -> Iterator[str]:
    names, outside, missing = set(ad.names), [], []
    for name, text in ad.texts.items():
        for address in dict.fromkeys(text.addresses):
            if re.match(r"data:|about:|#|$", address, re.IGNORECASE):
                continue
            file = unquote(re.split("[?#]", address)[0])
            if re.match(r"[a-z][a-z0-9+.-]*:|[/\\]", address, re.IGNORECASE):
                outside.append(address)
            elif posixpath.normpath(posixpath.join(posixpath.dirname(name), file)) not in names:
                missing.append(file)
    if outside:
        yield f"it loads {_listed(outside)}, but all of an ad's files must be in its zip"
    if missing:
        yield f"it loads {_listed(missing)}, which the zip does not hold; letter case counts"


def _target_faults(target: Target, ad: Ad, size: Size | None, seconds: float) -> Iterator[str]:
    if FORMAT not in target.formats:
        yield f"{target.name} takes {' or '.join(target.formats).upper()}, not an HTML5 ad"
        return
    if size and (fault := target.size_fault(size)):
        yield fault
    rules = target.at_size(size).rules if size else target.rules
    if rules.max_size and ad.bytes > rules.max_size:
        yield f"it is {describe_bytes(ad.bytes)}, but {target.name} takes at most {rules.max_size:,} bytes"
    if rules.stops_within and rules.stops_within < seconds <= MOST_SECONDS:
        yield f"it moves {_duration(seconds)}, but {target.name} takes at most {rules.stops_within:g} s"


def _size_in(content: str) -> Size | None:
    width, height = (re.search(rf"\b{side}\s*=\s*([1-9]\d{{0,4}})\s*(,|$)", content) for side in ("width", "height"))
    return Size(int(width[1]), int(height[1])) if width and height else None


def _duration(seconds: float) -> str:
    return "forever" if seconds == math.inf else f"for {seconds:.4g} s"


def _listed(names: Sequence[str]) -> str:
    """Return the first few, shortened and with nothing that a terminal would act on."""
    names = list(dict.fromkeys(names))
    shown = [repr(name[:80])[1:-1] for name in names[:MOST_NAMED]]
    return ", ".join(shown) + (f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else "")
