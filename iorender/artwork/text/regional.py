"""Choosing among a CJK collection's faces, which draw the same characters in the forms of different regions."""

import re
from functools import lru_cache
from typing import NamedTuple

import uharfbuzz as harfbuzz

from iorender.core.assets import Asset

# Not compiled here, as such wide ranges take milliseconds that most jobs need not spend.
HAN, KANA, HANGUL = "[\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]", "[ぁ-ゖァ-ヺ]", "[가-힣]"
REGION = re.compile(r"\b(JP|KR|SC|TC|HK)\b")
# A region's legacy encoding holds the characters that are written there.
ENCODINGS = {"JP": "cp932", "SC": "gb2312", "TC": "cp950"}


class RegionalFace(NamedTuple):
    number: int
    name: str


def face_for(file: Asset, text: str) -> int:
    """Return the number of the face that has the text's forms. In doubt, it is the first that may."""
    faces = _regional_faces(file)
    return next((face.number for region, face in faces.items() if region in _regions(text)), 0)


def doubtful_forms(font: Asset, text: str) -> list[str]:
    """Return a notice for each collection of a stack whose face the text does not settle."""
    notices = []
    for file in (font, *font.fallbacks):
        faces = {} if file.name.endswith("#0") else _regional_faces(file)
        if len(faces) > 1 and re.search(HAN, text) and len(faces.keys() & _regions(text)) != 1:
            choices = ", ".join(f"#{number} for {name}" for number, name in faces.values())
            notices.append(
                f"the words do not show which region's forms they need, so face #{face_for(file, text)} of "
                f"{file.name} draws them; to choose, end the file's name with {choices}"
            )
    return notices


def _regions(text: str) -> set[str]:
    """Return the regions in whose language the text could be."""
    if re.search(KANA, text):
        return {"JP"}
    if re.search(HANGUL, text):
        return {"KR"}
    han = "".join(re.findall(HAN, text))
    return {region for region, codec in ENCODINGS.items() if han and b"?" not in han.encode(codec, "replace")}


@lru_cache(maxsize=8)
def _regional_faces(file: Asset) -> dict[str, RegionalFace]:
    """Return, by region, the faces whose names differ from the first face's only in the region."""
    if not file.data.startswith(b"ttcf"):
        return {}
    blob = harfbuzz.Blob(file.data)
    faces = (harfbuzz.Face(blob, number) for number in range(harfbuzz.Face(blob).count))
    names = [face.get_name(harfbuzz.OTNameIdPredefined.FULL_NAME) or "" for face in faces]
    return {
        region[0]: RegionalFace(number, name)
        for number, name in enumerate(names)
        if (region := REGION.search(name)) and REGION.sub("", name) == REGION.sub("", names[0])
    }
