import pytest

from iorender.core.errors import closest
from tests.support import refusal


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("audio", "music"),
        ("speed", "duration"),
        ("colour", "colors"),
        ("szie", "size"),
        ("haedline", "headline"),
        ("dark-logo", "logo-on-dark"),
        ("logo-file", "logo"),
    ],
)
def test_a_flag_and_a_key_get_the_same_suggestion(typed, meant):
    assert f'did you mean "--{meant}"?' in refusal("pop", f"--{typed}", "x")
    assert f'did you mean "{meant.replace("-", "_")}"?' in refusal("pop", "--set", f"{typed}=x")


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("pop --scene tumble", "--set scene="),
        ("pop --headline-color red", "--set layout.headline.color="),
        ("pop --format mp4", "-o out.mp4"),
        ("render --mute launch", '"--sound"'),
        ("render launch --audio track.mp3", '"--music"'),
        ("batch a.toml --fore", "--force"),
    ],
)
def test_advice_says_how_it_is_written(words, advice):
    assert advice in refusal(*words.split())


@pytest.mark.parametrize("words", ["pop --zoom 2", "pop --set delay=2", "pop --debug", "check a.gif --font", "wobble"])
def test_nothing_is_suggested_for_a_word_like_none_of_ours(words):
    assert "did you mean" not in refusal(*words.split()).lower()


def test_sharing_some_letters_is_no_likeness():
    assert closest("scene", ["seed", "scale"]) is None
    assert closest("gone.svg", ["logo.svg"]) is None
    assert closest("logo.png", ["icon.png", "logo.svg"]) == "logo.svg"
