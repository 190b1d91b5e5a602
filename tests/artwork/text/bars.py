"""A font whose letters are bars."""

from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

# Each character is a bar of its own height, so a picture shows which stand where.
BARS = {"a": 1, "b": 2, "א": 3, "ב": 4, "1": 5, "2": 6, "漢": 7, "の": 7, "ب": 8, "initial": 9}


def bar_font(name, bars=BARS, family="Bars"):
    true_type, glyphs = not name.endswith(".otf"), {}
    for glyph, height in {".notdef": 10, "space": 0, **{f"g{height}": height for height in bars.values()}}.items():
        pen = TTGlyphPen(None) if true_type else T2CharStringPen(500, None)
        if height:
            pen.moveTo((100, 0))
            for point in ((100, 80 * height), (400, 80 * height), (400, 0)):
                pen.lineTo(point)
            pen.closePath()
        glyphs[glyph] = pen.glyph() if true_type else pen.getCharString()
    builder = FontBuilder(1000, isTTF=true_type)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(
        {32: "space", **{ord(key): f"g{height}" for key, height in bars.items() if len(key) == 1}}
    )
    builder.setupGlyf(glyphs) if true_type else builder.setupCFF("Bars", {}, glyphs, {})
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (500, 100)))
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": family, "fullName": family})
    builder.setupPost()
    addOpenTypeFeaturesFromString(builder.font, "languagesystem arab dflt; feature init { sub g8 by g9; } init;")
    builder.font.flavor = "woff2" if name.endswith(".woff2") else None
    builder.save(name)
    return name
