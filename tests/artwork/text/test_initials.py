import pytest

from iorender.artwork.text.initials import initials


@pytest.mark.parametrize(
    ("headline", "wanted"),
    [
        ("\u202aCy Dorn\u202c", "CD"),
        ("\ufeffCy \u200eDorn", "CD"),
        ("\u2068Ada Obi\u2069\u00a0& \u2068Kit Vance\u2069", "A&K"),
        ("\u200eDr\u200e Cy van Dorn Jr\u200e, PhD", "CD"),
        ("\u200fשרה כהן", "שכ"),
        ("E\u0301va al-Saud", "ÉS"),
        ("بدر بكر", "ب"),
        ("\u200e 2027", ""),
    ],
)
def test_initials(headline, wanted):
    assert initials(headline) == wanted
