"""What an ad's HTML, SVG, CSS and scripts declare: the files that they load, and how long they move."""

import math
import re
from html.parser import HTMLParser

# The attributes by which an element loads a file. A link's `href` is only followed on a click.
LOADING = ("src", "href", "xlink:href", "poster", "data", "background")
SMIL = ("animate", "animatetransform", "animatemotion", "animatecolor", "set")
UNITS = {"": 1, "s": 1, "ms": 0.001, "min": 60, "h": 3600}
NUMBER = r"[+-]?(?:\d{1,20}(?:\.\d{0,20})?|\.\d{1,20})"
CSS_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
CSS_ADDRESS = re.compile(r"""(?:url\(|@import(?=\s*["']))\s*(?:"([^"]*)|'([^']*)|([^\s)]*))""", re.IGNORECASE)
SCRIPT_ADDRESS = re.compile(
    r"""(?:\.src\s*=|\b(?:src\s*:|fetch\(|import\(?|importScripts\(|from))\s*["'`]((?:https?:)?//[^"'`]*)"""
)


class Markup(HTMLParser):
    """One file's declarations. It reads SVG as a browser reads it inline, so no entity is expanded."""

    def __init__(self) -> None:
        super().__init__()
        self.has_doctype = False
        self.tags: set[str] = set()
        self.ad_size: str | None = None
        """The content of <meta name="ad.size">."""
        self.addresses: list[str] = []
        self.scripts: list[str] = []
        """Its code, that in attributes included."""
        self.seconds = 0.0
        """When its last CSS or SMIL animation stops; infinite if one never does."""
        self._starts: list[tuple[str, str | None, float]] = []
        self._within: str | None = None

    def read(self, text: str, ending: str) -> None:
        """`ending` is that of the file's name, without its dot."""
        if ending == "css":
            self._read_css(text)
        elif ending == "js":
            self._read_script(text)
        else:
            # Not closed: that would only parse an unfinished last tag, in quadratic time.
            self.feed(text)
            self._follow_starts()

    def handle_decl(self, decl: str) -> None:
        self.has_doctype |= decl.lower().split()[:2] == ["doctype", "html"]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: (value or "").strip() for name, value in attrs}
        self.tags.add(tag)
        self._within = tag
        if tag == "meta" and given.get("name") == "ad.size":
            self.ad_size = given.get("content", "")
        if tag in SMIL:
            self._read_smil(given)
        for name, value in given.items():
            if name.startswith("on") or value.lower().startswith("javascript:"):
                self._read_script(value)
            elif name in LOADING and tag not in ("a", "area"):
                self.addresses.append(value)
            elif name == "srcset" and not value.startswith("data:"):
                self.addresses += [each.split()[0] for each in value.split(",") if each.strip()]
            elif name == "style":
                self._read_css(value)

    def handle_endtag(self, tag: str) -> None:
        self._within = None

    def handle_data(self, data: str) -> None:
        if self._within == "style":
            self._read_css(data)
        elif self._within == "script":
            self._read_script(data)

    def _read_script(self, code: str) -> None:
        self.scripts.append(code)
        self.addresses += SCRIPT_ADDRESS.findall(code)

    def _read_css(self, text: str) -> None:
        text = CSS_COMMENT.sub("", text)
        self.addresses += map("".join, CSS_ADDRESS.findall(text))
        for block in re.split("[{}]", text.lower()):
            rules = dict(re.findall(r"(?<![\w-])(?:-\w{1,9}-)?animation([a-z-]{0,20})\s*:([^;]*)", block))
            self.seconds = max(self.seconds, _css_seconds(rules) if rules else 0)

    def _read_smil(self, given: dict[str, str]) -> None:
        once = _clock(given.get("dur", "")) or 0
        limits = [_clock(given["repeatdur"])] if "repeatdur" in given else []
        if (count := _clock(given.get("repeatcount", ""))) and once:
            limits.append(once * count)
        active = min(filter(None, limits), default=once) if 0 < once < math.inf else 0
        for begin in given.get("begin", "0").split(";"):
            if (start := _clock(begin)) is not None:
                self.seconds = max(self.seconds, min(start + active, _clock(given.get("end", "")) or math.inf))
            self._starts.append((begin.strip(), given.get("id"), active))

    def _follow_starts(self) -> None:
        """Time the animations that begin as another begins or ends. A ring of them never stops."""
        waiting: dict[str, list[tuple[bool, float, str | None, float]]] = {}
        due: list[tuple[float, str | None, float, frozenset[str | None]]] = []
        for begin, name, active in self._starts:
            if (start := _clock(begin)) is not None:
                due += [(start, name, active, frozenset())] * (start < math.inf)
            elif found := re.fullmatch(r"(.+)\.(begin|end)([+-].+)?", begin.replace(" ", "")):
                offset = _clock(found[3] or "0") or 0
                waiting.setdefault(found[1], []).append((found[2] == "end", offset, name, active))
        latest: dict[str | None, float] = {}
        while due:
            start, name, active, before = due.pop()
            if name in before:
                self.seconds = math.inf
                return
            if name in waiting and start > latest.get(name, -math.inf):
                latest[name] = start
                for at_end, offset, other, length in waiting[name]:
                    due.append((begins := start + at_end * active + offset, other, length, before | {name}))
                    self.seconds = max(self.seconds, begins + length)


def _clock(text: str) -> float | None:
    """Return the seconds of a SMIL or CSS time, such as 2s, 300ms or 0:30. None if it is not one."""
    text = text.strip()
    if text == "indefinite":
        return math.inf
    if found := re.fullmatch(rf"({NUMBER})(ms|s|min|h|)", text):
        return float(found[1]) * UNITS[found[2]]
    if found := re.fullmatch(rf"(?:(\d{{1,9}}):)?(\d\d?):({NUMBER})", text):
        return int(found[1] or 0) * 3600 + int(found[2]) * 60 + float(found[3])
    return None


def _css_seconds(rules: dict[str, str]) -> float:
    """Return when a block's animations stop. `rules` are its `animation` properties, by what follows that word."""
    # Less the commas and numbers of easing functions.
    lists = {name: re.sub(r"\([^()]*\)", "", value).split(",") for name, value in rules.items()}
    longest = 0.0
    for index in range(max(map(len, lists.values()))):
        words = {name: each[index % len(each)].split() for name, each in lists.items()}
        short = words.get("", [])
        times = _times(short)
        duration = (_times(words.get("-duration", [])) or times or [0])[0]
        delay = (_times(words.get("-delay", [])) or times[1:] or [0])[0]
        counts = [word for word in words.get("-iteration-count", short) if re.fullmatch(f"{NUMBER}|infinite", word)]
        if "infinite" in counts:
            return math.inf
        longest = max(longest, delay + duration * float(counts[0] if counts else 1))
    return longest


def _times(words: list[str]) -> list[float]:
    return [time for word in words if word.endswith("s") and (time := _clock(word)) is not None]
