import io
import shutil
import zipfile
from collections import Counter
from pathlib import Path
from random import Random

from click.testing import CliRunner
from playwright.sync_api import expect

from iorender.cli import cli
from iorender.config.choices import mode_names, transition_names
from iorender.core.registry import SCENES
from tests.preview.support import command_words, control, target
from tests.support import svg

PRESET = """logo = "launch.svg"
size = "64x36"
duration = 0.3
poster = "poster.png"
[targets.badge]
size = "48x48"
max_size = "3KB"
also.webp = {}
[targets.clip]
format = "mp4"
size = "64x36"
"""
TRIES = 6
CHOSEN = {"scene": list(SCENES), "mode": mode_names(), "intro": transition_names(), "particles": ["snow"]}
TYPED = {
    "size": ["65x37", "40x40", "12x"],
    "background": ["transparent", "teal", "linear-gradient(red, blue)", "bleu"],
    "colors": ["teal, rgb(255, 0, 0)"],
    "text": ["it's $5", "a\\nb", "two\nlines", "-1", "漢"],
    "caption": ["007"],
    "duration": ["0.2", "0"],
    "seed": ["3", "9007199254740993", "1.5"],
    "fps": ["30000/1001", "10"],
    "max_size": ["2KB", "10"],
    "outline": ["gold"],
    "layout.scale": ["0.5", "9"],
    "layout.artwork.box": ["10, 10, 60, 80", "1 2 3"],
}


def set_at_random(page, random):
    for key in random.sample(list(CHOSEN), random.randint(0, 2)):
        control(page, key).select_option(random.choice(CHOSEN[key]))
    for name in random.choice([[], [], [], ["badge"], ["clip"], ["badge", "clip"]]):
        target(page, name).click()
    for key in random.sample(list(TYPED), random.randint(0, 3)):
        control(page, key).fill(random.choice(TYPED[key]))
        control(page, key).blur()
    # The quality is set last, so the page has caught up when the command has it.
    control(page, "quality").fill(quality := str(random.randint(81, 100)))
    control(page, "quality").blur()
    expect(page.locator("#command")).to_contain_text(f"--quality {quality}")
    page.select_option(
        "#format",
        random.choice(page.locator("#format").evaluate("s => [...s].filter((o) => !o.disabled).map((o) => o.value)")),
    )


def download_of(page):
    with page.expect_download() as download:
        page.evaluate("download.click()")
    return Path(download.value.path()).read_bytes()


def test_the_page_exports_or_refuses_exactly_as_its_command_does(opened):
    svg('<circle cx="12" cy="20" r="9" fill="red"/><path d="M24 9h12v22H24z" fill="navy"/>', "launch.svg")
    page, random, outcomes = opened(PRESET), Random(0), Counter()
    for _ in range(TRIES):
        set_at_random(page, random)
        with page.expect_response("**/export/*", timeout=120_000) as response:
            page.click("#export")
        page.locator("#result:visible, #refusal:visible").wait_for(timeout=120_000)
        words = command_words(page)
        result = CliRunner().invoke(cli, words, catch_exceptions=False)
        outcomes[refused := page.locator("#refusal").is_visible()] += 1
        assert refused == (result.exit_code != 0), words
        if refused:
            # A flag's value is always text, and is quoted in a message where a number is not.
            assert response.value.text().replace('"', "") in result.stderr.replace('"', ""), words
        else:
            data, output = download_of(page), Path(words[-1])
            if output.is_dir():
                with zipfile.ZipFile(io.BytesIO(data)) as zipped:
                    files = {name: zipped.read(name) for name in zipped.namelist()}
                assert files == {path.name: path.read_bytes() for path in output.iterdir()}, words
                shutil.rmtree(output)
            else:
                assert data == output.read_bytes(), words
        page.click("#revert")
        expect(page.locator("#revert")).to_be_disabled()
    assert min(outcomes[True], outcomes[False]) >= 2
