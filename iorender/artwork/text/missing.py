"""The error for characters that no font of a stack has, which names fonts that do."""

import unicodedata
from collections.abc import Sequence

from iorender.artwork.text.graphemes import is_emoji
from iorender.artwork.text.typeface import Typeface
from iorender.core.errors import InputError

MOST_NAMED = 5
# By ISO 15924 script, families that fontpkg has a package for.
PACKAGED = {
    **dict.fromkeys(("Latn", "Grek", "Cyrl", "Zinh"), "Noto Sans"),
    "Arab": "Noto Sans Arabic",
    "Beng": "Hind Siliguri",
    "Deva": "Noto Sans Devanagari",
    "Hebr": "Heebo",
    "Khmr": "Noto Sans Khmer",
    "Taml": "Noto Sans Tamil",
    "Telu": "Noto Sans Telugu",
    "Thai": "Noto Sans Thai",
}
CJK_SCRIPTS = {"Hani", "Hira", "Kana", "Hang", "Bopo"}
# By Unicode block, for signs that belong to no script.
SIGNS = {
    **dict.fromkeys(("Currency Symbols", "General Punctuation", "Letterlike Symbols", "Number Forms"), "Noto Sans"),
    **dict.fromkeys(("Spacing Modifier Letters", "Superscripts and Subscripts"), "Noto Sans"),
    "Thai": "Noto Sans Thai",
    **dict.fromkeys(("Arrows", "Mathematical Operators", "Mathematical Alphanumeric Symbols"), "Noto Sans Math"),
}


def missing_characters(graphemes: Sequence[str], typefaces: Sequence[Typeface]) -> InputError:
    def lacking(grapheme: str) -> list[str]:
        # A letter and its accent may each be in a font, but not in the same one.
        return [each for each in grapheme if not any(typeface.draws(each) for typeface in typefaces)] or list(grapheme)

    characters = list(dict.fromkeys(character for grapheme in graphemes for character in lacking(grapheme)))
    if controls := [character for character in characters if unicodedata.category(character) in ("Cc", "Cs")]:
        return InputError(f"the text holds {_described(controls[0])}, which is no letter; take it out")
    named = ", ".join(map(_described, characters[:MOST_NAMED])) + (" and more" * (len(characters) > MOST_NAMED))
    *earlier, last = (typeface.file.name for typeface in typefaces)
    subject = f"{', '.join(earlier)} and {last} have" if earlier else f"{last} has"
    families = dict.fromkeys(_family_for(grapheme, lacking(grapheme)[0]) for grapheme in graphemes)
    tried = {typeface.family for typeface in typefaces}
    remedies = dict.fromkeys(_remedy(None if family in tried else family) for family in families)
    advice = "; ".join(list(remedies)[:MOST_NAMED])
    return InputError(f"{subject} no {named}; {advice} (in a preset or a manifest, list it as font = [...])")


def _family_for(grapheme: str, character: str) -> str | None:
    """Return the name of a font family that has the character, or None if it is private or unassigned."""
    from fontTools.unicodedata import block, script, script_extension, script_name

    if is_emoji(grapheme) or is_emoji(f"{character}\ufe0f"):
        return "Noto Color Emoji"
    own, shared = script(character), script_extension(character)
    if own == "Zzzz":
        return None
    if own in CJK_SCRIPTS or (own == "Zyyy" and unicodedata.east_asian_width(character) in "WFH"):
        return "Noto Sans CJK"
    # Roman numerals count as Latin, but fonts for text leave them out.
    if own == "Latn" and unicodedata.category(character) == "Nl":
        return "Noto Sans Symbols"
    if own != "Zyyy":
        return PACKAGED.get(own) or f"Noto Sans {script_name(own)}"
    # Such as the Arabic comma, which a few other scripts borrow.
    lender = next((family for code, family in PACKAGED.items() if code in shared), None)
    return SIGNS.get(block(character)) or lender or "Noto Sans Symbols or Noto Sans Symbols 2"


def _remedy(family: str | None) -> str:
    if family is None:
        return "add a font that has it, such as the one it was typed in, with --font FILE"
    if family in PACKAGED.values():
        return f'run `pip install fontpkg-{family.lower().replace(" ", "-")}` and add --font "{family}"'
    return f"download {family} and add it with --font FILE"


def _described(character: str) -> str:
    code = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    return f'"{character}" ({code})' if character.isprintable() else code
