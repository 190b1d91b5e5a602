import io
import json
import random
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from tests.support import refusal, run

CLICK = '<script>var clickTag = "https://example.com";</script>'
SIZE = '<meta name="ad.size" content="width=320,height=50">'
PAGE = f'<!doctype html><html><head>{SIZE}{CLICK}</head><body onclick="window.open(clickTag)">{{}}</body></html>'


def zipped(body="", page=PAGE, files=(), name="index.html"):
    with zipfile.ZipFile("ad.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for each, content in {name: page.replace("{}", body), **dict(files)}.items():
            archive.writestr(each, content)
    return "ad.zip"


def report(path, *more, status=0):
    run("check", path, *more, status=status)
    return json.loads(run("check", path, "--json", *more, status=status).stdout)


def gif(**loop):
    frames, file = [Image.new("L", (2, 2), level) for level in (0, 255)], io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=1000, **loop)
    return file.getvalue()


def noise(length):
    return {"pad.js": b"//" + random.Random(0).randbytes(length)}


def test_another_tools_ad_passes_in_a_folder_with_its_own_files():
    files = {
        "ad/css/a.css": "/* url(old.png) */ a { background: url('../my%20a.gif?v=2') }",
        "ad/my a.gif": gif(loop=1),
    }
    body = '<link href="css/a.css"><a href="https://example.com"></a><img src="data:image/png;base64,AA">'
    found = report(zipped(body, files=files, name="ad/Banner.HTML"), "--for", "html5-ad")
    assert [found[key] for key in ("width", "height", "files", "seconds", "warnings")] == [320, 50, 3, 4, []]


@pytest.mark.parametrize(
    ("ad", "problem"),
    [
        ({"page": PAGE.replace("<!doctype html>", "")}, "lacks <!DOCTYPE html>"),
        ({"page": PAGE.replace("<body", "<div")}, "lacks <body>"),
        ({"page": PAGE.replace(SIZE, f"<!-- {SIZE} -->")}, 'lacks <meta name="ad.size"'),
        ({"page": PAGE.replace(CLICK, "")}, "no clickTag"),
        ({"page": PAGE.replace("https:", "javascript:")}, "not an http or https"),
        ({"name": "index.js"}, "no HTML"),
        ({"files": {f"{number}.css": "" for number in range(40)}}, "41 files"),
        ({"files": {"a\x1b.woff": ""}}, r"holds a\x1b.woff"),
        ({"files": {"__MACOSX/._index.html": ""}}, "macOS"),
        ({"files": {"../up.css": ""}}, "holds ../up.css"),
        ({"files": {"a.png": "text"}}, "a.png cannot be read"),
        ({"files": noise(600_000)}, "at most 600,000 bytes"),
        ({"body": '<img src="Logo.svg">', "files": {"logo.svg": "<svg/>"}}, "loads Logo.svg"),
        ({"body": '<script src="//example.com/a.js"></script>'}, "loads //example.com/a.js"),
        ({"body": '<style>@import "https://example.com/a.css"</style>'}, "loads https://example.com/a.css"),
        ({"files": {"a.svg": '<svg><image href="http://example.com/a.png"/></svg>'}}, "loads http://example.com"),
        ({"files": {"a.js": "image.src = 'https://example.com/a.png'"}}, "loads https://example.com"),
        ({"files": {"a.gif": gif(loop=0)}}, "a.gif moves forever"),
        ({"files": {"a.css": "a{animation:a 1s infinite}"}}, "a.css moves forever"),
        ({"files": {"a.css": "a{animation:b 1s,a 9s cubic-bezier(0,0,1,1) 500ms 4}"}}, "for 36.5 s"),
        ({"body": '<p style="animation-duration:11s;animation-iteration-count:3">'}, "for 33 s"),
        ({"files": {"a.svg": '<svg><animate dur="2s" repeatCount="indefinite"/></svg>'}}, "a.svg moves forever"),
        ({"files": {"a.svg": '<svg><animate id="a" dur="2s" begin="0;a.end+1s"/></svg>'}}, "a.svg moves forever"),
        ({"files": {"a.svg": '<svg><set id="a" dur="0:20"/><animate begin="a.end" dur="11"/></svg>'}}, "for 31 s"),
    ],
)
def test_each_broken_rule_fails_by_name(ad, problem):
    [found] = report(zipped(**ad), status=1)["problems"]
    assert problem in found


def test_the_tighter_limits_warn_unless_the_target_is_named():
    ad = zipped("<svg></svg><script>setInterval(step)</script>", files=noise(60_000))
    assert len(report(ad)["warnings"]) == 3
    assert "at most 50,000 bytes" in report(ad, "--for", "html5-ad", status=1)["problems"][0]
    assert "320x50 is not a size" in report(ad, "--for", "html5-ad-728x90", status=1)["problems"][0]
    assert "not an HTML5 ad" in report(ad, "--for", "google-ads", status=1)["problems"][0]


def test_a_damaged_or_vast_zip_is_refused():
    whole = Path(zipped()).read_bytes()
    for content in (b"", whole[:-30], whole[:60] + bytes(20) + whole[80:]):
        Path("ad.zip").write_bytes(content)
        assert "is damaged" in refusal("check", "ad.zip")
    assert "1,001 files" in refusal("check", zipped(files={f"{number}.js": "" for number in range(1000)}))
    assert "unpacks to 21.00 MB" in refusal("check", zipped(files={"a.js": bytes(21_000_000)}))
