"""Finding the key that a user meant by a word that is not one."""

from collections.abc import Collection

from iorender.core.errors import closest

# What other tools call our keys. No likeness of spelling would find these.
OTHER_NAMES = {
    "background": "bg background_color bg_color transparent backdrop",
    "button": "cta",
    "caption": "subtitle subheading tagline",
    "duration": "length seconds time speed",
    "font": "typeface font_family",
    "for": "target platform",
    "fps": "framerate frame_rate rate",
    "headline": "title heading",
    "link": "url href click_tag clicktag",
    "logo": "input svg",
    "mode": "effect filter",
    "music": "audio song soundtrack track",
    "output": "out",
    "partner": "sponsor sponsors",
    "photo": "image picture avatar",
    "plays": "repeat loops",
    "scene": "animation",
    "size": "width height resolution dimensions",
    "sound": "mute",
    "style": "theme template",
}
MEANINGS = {name: key for key, names in OTHER_NAMES.items() for name in names.split()}
FILLERS = ("_file", "_path", "_text", "_name")


def meant_key(word: str, keys: Collection[str]) -> str | None:
    """Return the key, which may be dotted, that a word misspells or is another name for."""
    word = word.lower().replace("-", "_").replace(".", "_").replace("colour", "color")
    word = next((word.removesuffix(end) for end in FILLERS if word.endswith(end)), word)
    top = [key for key in keys if "." not in key]
    # A key in a table answers to each ending of its path: layout.headline.color to headline_color too.
    inner = (key for key in keys if "." in key)
    named = [key for key in inner if word in ("_".join(key.split(".")[start:]) for start in range(key.count(".") + 1))]
    if word in top:
        return word
    if MEANINGS.get(word) in top:
        return MEANINGS[word]
    if len(named) == 1 and (word + "s") not in top:
        return named[0]
    return closest(word, top) or next(iter(named), None)
