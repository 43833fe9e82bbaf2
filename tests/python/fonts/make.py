"""Makes Stem.ttf with fontTools: a variable font whose l is as wide as its weight, in thousandths of an em."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

pen = TTGlyphPen(None)
pen.moveTo((0, 0))
for corner in [(0, 1000), (400, 1000), (400, 0)]:
    pen.lineTo(corner)
pen.closePath()


def widened(side, by):
    """The moves of the four corners, and of the four points that hold the metrics."""
    return TupleVariation({"wght": (min(side, 0), side, max(side, 0))}, [(0, 0)] * 2 + [(by, 0)] * 2 + [(0, 0)] * 4)


font = FontBuilder(1000)
font.setupGlyphOrder([".notdef", "l"])
font.setupCharacterMap({ord("l"): "l"})
font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "l": pen.glyph()})
font.setupHorizontalMetrics({".notdef": (1000, 0), "l": (1000, 0)})
font.setupHorizontalHeader(ascent=1000, descent=0)
font.setupNameTable({"familyName": "Stem", "styleName": "Regular"})
font.setupOS2()
font.setupPost()
font.setupFvar([("wght", 100, 400, 900, "Weight")], [])
font.setupGvar({"l": [widened(-1, -300), widened(1, 500)]})
font.save(Path(__file__).with_name("Stem.ttf"))
