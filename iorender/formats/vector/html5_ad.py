"""An HTML5 display ad: a zip of one page and the animated SVG that it shows."""

import json
from html import escape
from pathlib import Path

from iorender.formats.archive import write_zip
from iorender.formats.clip import Clip
from iorender.formats.format import Encoding
from iorender.formats.vector import VectorFormat
from iorender.formats.vector.svg import svg_of

# An ad server finds clickTag by this spelling, and may set it to an address of its own after the page has loaded.
# The click has a handler, as a javascript: link does nothing in a frame that is sandboxed from its origin.
PAGE = """<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="ad.size" content="width={width},height={height}">
<title>{label}</title>
<script>var clickTag = {link};</script>
<style>body {{ margin: 0; overflow: hidden }} a, img {{ display: block; width: {width}px; height: {height}px }}</style>
</head>
<body>
<a href="#" onclick="if (window.clickTag) window.open(window.clickTag, '_blank', 'noopener'); return false">
<img src="ad.svg" width="{width}" height="{height}" alt="{label}">
</a>
</body>
</html>
"""


class Html5Ad(VectorFormat):
    reads = frozenset({"plays", "link"})
    readable = False
    target = "html5-ad"
    alternative = ".gif with --for google-ads"
    ends_at_rest = True

    def write(self, clip: Clip, path: Path, encoding: Encoding) -> None:
        # Within a script, only a < could end the element or open a comment.
        link = json.dumps(encoding.link or "", ensure_ascii=False).replace("<", r"\u003c")
        page = PAGE.format(width=clip.size.width, height=clip.size.height, link=link, label=escape(encoding.label))
        write_zip(path, {"index.html": page.encode(), "ad.svg": svg_of(clip, encoding)})
