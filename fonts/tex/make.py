"""Make the faces that formulas are set in, from the Type 1 fonts and metrics of a TeX installation.

    pip install fonttools && python fonts/tex/make.py

Typst lays mathematics out by a font's MATH table. Filled with TeX's own outlines, boxes, sizes of
delimiters and parameters, that table makes it put glyphs where TeX does. A MATH table has one shift
for superscripts and one for subscripts where TeX has several, so there is a face for each of TeX's
four styles, with and without both scripts. The faces of a size share their outlines.

Typst takes a glyph's height and depth from its points, and TeX from a box that the ink may overshoot.
So the first half of each face holds only boxes, which Typst sets, and the second half their outlines.

A *slot* is a glyph's number in a TeX font. Beside `formula.ttc` this writes `KERNS` and `NUMERALS`.
"""

import io
import string
import subprocess
from functools import cache
from itertools import product
from pathlib import Path

from fontTools import agl
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.otlLib.builder import buildMathTable
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.t1Lib import T1Font
from fontTools.tfmLib import TFM
from fontTools.ttLib import TTCollection, TTFont

ROOT = Path(__file__).parents[2]
LATEX = ROOT / "engine/src/typeset/latex"
KERNS = LATEX / "kerns.txt"
NUMERALS = ROOT / "director-pyodide/python/manimgx/formula/numerals.txt"

TEXT_FACES = "r5 r6 r7 r8 r9 r10 r12 r17 bx7 bx10 bx12 ti7 ti10 ti12 bxti10 sl10 csc10 ss10 ssbx10 ssi10 tt10"
# These five agree with `latex/code.rs`.
SPACE, SENTENCE_SPACE, ITALIC_CORRECTION, BREAKABLE_SENTENCE_SPACE, STRETCHY = 0xE020, 0xE021, 0xE022, 0x2002, 0xF0000
# The first character of each alphabet's capitals, its TeX font, and its letters.
ALPHABETS = [
    (ord("𝐴"), "mi", string.ascii_uppercase + string.ascii_lowercase),
    (ord("𝒜"), "sy", string.ascii_uppercase),
    (ord("𝓐"), "rsfs", string.ascii_uppercase),
    (ord("𝔄"), "eufm", string.ascii_uppercase + string.ascii_lowercase),
    (ord("𝔸"), "msb", string.ascii_uppercase),
]
# The slots in msbm that continue the wide hat and tilde of cmex.
WIDEST_ACCENTS = {0x62: (0x5B, 0x5C), 0x65: (0x5D, 0x5E)}
# A letter's kern with this slot says how far to the right its accents go.
SKEW_SLOTS = {"mi": 0x7F, "sy": 0x30, "rsfs": 0x7F}
LIGATURES = {
    "ffi": "f f i",
    "ffl": "f f l",
    "ff": "f f",
    "fi": "f i",
    "fl": "f l",
    "emdash": "hyphen hyphen hyphen",
    "endash": "hyphen hyphen",
    "quotedblleft": "quoteleft quoteleft",
    "quotedblright": "quoteright quoteright",
    "exclamdown": "exclam quoteleft",
    "questiondown": "question quoteleft",
}


@cache
def load(font):
    """Return a TeX font's metrics and outlines."""
    found = subprocess.run(["kpsewhich", f"{font}.tfm", f"{font}.pfb"], capture_output=True, text=True, check=True)
    metrics, outlines = found.stdout.split()
    return TFM(metrics), T1Font(outlines)


def trace(font, slot):
    """Return a glyph's outline, as a pen's operations and their points."""
    outlines = load(font)[1]
    glyphs = outlines.getGlyphSet()
    pen = DecomposingRecordingPen(glyphs)
    glyphs[outlines["Encoding"][slot]].draw(pen)
    return pen.value


class Glyphs:
    """The glyphs of one table of outlines, with their measures in thousandths of an em."""

    def __init__(self):
        # By name: the charstrings that only mark out boxes, those of the ink, and the boxes' measures.
        self.programs, self.outlines, self.boxes = {}, {}, {}
        self.blank(".notdef", 500)

    def blank(self, name, width):
        self.programs[name] = T2CharStringPen(round(width), None).getCharString()
        self.outlines[f"{name}.ink"] = T2CharStringPen(None, None).getCharString()
        self.boxes[name] = {"width": round(width)}
        return name

    def add(self, font, slot, scale=1.0, wide=False, name=None):
        """Add a glyph. A wide one's advance takes in its italic correction, as OpenType wants of operators."""
        name = name or f"{font}.{slot}.{round(100 * scale)}"
        if name not in self.programs:
            measures = load(font)[0].chars[slot]
            box = {key: round(1000 * scale * measures.get(key, 0)) for key in ("width", "height", "depth", "italic")}
            box["width"] += box["italic"] * wide
            pen = T2CharStringPen(None, None)
            for operation, points in trace(font, slot):
                getattr(pen, operation)(*[(x * scale, y * scale) for x, y in points])
            self.outlines[f"{name}.ink"] = pen.getCharString()
            pen = T2CharStringPen(box["width"], None)
            for y in (box["height"], -max(box["depth"], 0)):
                pen.moveTo((0, y))
                pen.endPath()
            # Optimizing would drop these two points, since they draw nothing.
            self.programs[name], self.boxes[name] = pen.getCharString(optimize=False), box
        return name

    def face(self, family, characters, bold=False):
        builder = FontBuilder(1000, isTTF=False)
        programs = self.programs | self.outlines
        builder.setupGlyphOrder(list(programs))
        builder.setupCharacterMap(characters)
        builder.setupCFF("Formula", {}, programs, {})
        builder.setupHorizontalMetrics({name: (self.boxes.get(name, {}).get("width", 0), 0) for name in programs})
        builder.setupHorizontalHeader(ascent=750, descent=-250)
        builder.setupNameTable({"familyName": family, "styleName": "Bold" if bold else "Regular"}, mac=False)
        builder.setupOS2(sxHeight=431, sCapHeight=683, usWeightClass=700 if bold else 400)
        builder.setupPost(keepGlyphNames=False)
        builder.updateHead(created=0, modified=0)
        builder.font.recalcTimestamp = builder.font.recalcBBoxes = False
        return builder.font


def text_face(name):
    """Return the face of a Computer Modern text font, such as `r10`, with its ligatures and kerns."""
    font = f"cm{name}"
    metrics, outlines = load(font)
    glyphs = Glyphs()
    names = {slot: outlines["Encoding"][slot] for slot in metrics.chars if outlines["Encoding"][slot] != "space"}
    characters = {}
    for slot, glyph in names.items():
        glyphs.add(font, slot, name=glyph)
        if len(character := agl.toUnicode(glyph)) == 1:
            characters[ord(character)] = glyph
    borrowed = {"<": ("cmmi10", 0x3C), ">": ("cmmi10", 0x3E), "|": ("cmsy10", 0x6A), "\\": ("cmsy10", 0x6E)}
    borrowed |= {"{": ("cmsy10", 0x66), "}": ("cmsy10", 0x67), "$": ("cmsl10", 0x24), "£": ("cmti10", 0x24)}
    for character, source in borrowed.items():
        if ord(character) not in characters:
            characters[ord(character)] = glyphs.add(*source)
    aliases = {"`": "quoteleft", "'": "quoteright", "ˋ": "grave", "ȷ": "dotlessj", "Δ": "Delta", "Ω": "Omega"}
    characters |= {ord(character): glyph for character, glyph in aliases.items() if glyph in glyphs.programs}
    for character, glyph in {'"': "quotedblright", "^": "circumflex", "~": "tilde"}.items():
        characters.setdefault(ord(character), glyph)
    for accent, glyph in {"ˆ": "asciicircum", "˜": "asciitilde"}.items():
        characters.setdefault(ord(accent), glyph)
    space, extra = (1000 * metrics.fontdimens[key] for key in ("SPACE", "EXTRASPACE"))
    characters |= dict.fromkeys((0x20, SPACE), glyphs.blank("space", space))
    characters |= dict.fromkeys((SENTENCE_SPACE, BREAKABLE_SENTENCE_SPACE), glyphs.blank("stop", space + extra))
    characters[ITALIC_CORRECTION] = glyphs.blank("correction", 0)

    face = glyphs.face(f"Formula {name}", characters)
    ligatures = [f"sub {parts} by {glyph};" for glyph, parts in LIGATURES.items() if glyph in glyphs.programs]
    kerns = [f"pos {glyph} correction {glyphs.boxes[glyph]['italic']};" for glyph in names.values()]
    for left, rights in metrics.kerning.items():
        pairs = [(right, kern) for right, kern in rights.items() if left in names and right in names]
        kerns += [f"pos {names[left]} {names[right]} {round(1000 * kern)};" for right, kern in pairs]
    rules = {"liga": [] if name == "tt10" else ligatures, "kern": kerns}
    addOpenTypeFeaturesFromString(face, "".join(f"feature {tag} {{{''.join(rules[tag])}}} {tag};" for tag in rules))
    return face


def symbols():
    """Yield each character of the math faces, with its TeX font, slot, and slot of the next size."""
    for line in (LATEX / "symbols.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("// "):
            _, _, character, font, slot, *large = line.split()
            code = int(character[2:], 16) if len(character) > 1 else ord(character)
            yield code, font, int(slot, 16), int(large[0], 16) if large else None
    for character in string.ascii_letters + string.digits:
        yield ord(character), "r", ord(character), None
    for first, font, letters in ALPHABETS:
        for index, letter in enumerate(letters):
            yield first + index, font, ord(letter), None


def math_font(font, size, bold):
    """Return the name of the TeX font for a family of `symbols.txt`, at a size in points."""
    if bold and font in ("r", "mi", "sy"):
        return {"r": "cmbx", "mi": "cmmib", "sy": "cmbsy"}[font] + str(size)
    stem = {"msa": "msam", "msb": "msbm", "rsfs": "rsfs", "eufm": "eufm"}.get(font, f"cm{font}")
    return stem + str(max(size, 7) if font == "ex" else size)


def larger(font, slot):
    """Yield a slot and those of its larger sizes."""
    while slot is not None:
        yield slot
        slot = load(font)[0].chars[slot].get("nextlarger")


def math_glyphs(glyphs, size, bold):
    """Add the glyphs of a size and weight. Return their characters and their part of the MATH table."""
    characters, accents, tall, wide, assemblies, extended = {}, {}, {}, {}, {}, set()
    extension = math_font("ex", size, bold)

    def extent(name):
        return glyphs.boxes[name]["height"] + glyphs.boxes[name]["depth"]

    for code, family, slot, large in symbols():
        font = math_font(family, size, bold)
        operator = family == "ex" and large is None
        name = characters[code] = glyphs.add(font, slot, wide=operator)
        box = glyphs.boxes[name]
        if skew := load(font)[0].kerning.get(slot, {}).get(SKEW_SLOTS.get(family)):
            accents[name] = (box["width"] + box["italic"]) / 2 + 1000 * skew
        if operator:
            sizes = [glyphs.add(font, next_slot, wide=True) for next_slot in larger(font, slot)]
            extended.update(sizes)
            # A big operator has two sizes, and a wide accent three.
            if len(sizes) == 2:
                tall[name] = [(variant, extent(variant)) for variant in sizes]
            elif len(sizes) == 3:
                # TeX takes the widest accent that fits; Typst the first that is at most half an em short.
                wider = WIDEST_ACCENTS[slot]
                sizes += [glyphs.add(math_font("msb", size, bold), next_slot) for next_slot in wider]
                limits = [glyphs.boxes[variant]["width"] - 500 for variant in sizes[1:]] + [5000]
                wide[name] = list(zip(sizes, limits, strict=True))
        elif large is not None:
            # Typst lets a delimiter fall a tenth of an em short, and TeX does not. So an empty glyph
            # stands for the delimiter, and its sizes understate themselves by as much.
            radical = code == ord("√")
            base = name if radical else glyphs.blank(f"stretchy.{code}.{bold}", 0)
            characters[code if radical else STRETCHY + code] = base
            sizes = [
                glyphs.add(math_font(family, step, bold), slot, step / size) for step in (5, 7, 10) if step >= size
            ]
            for next_slot in larger(extension, large):
                if pieces := load(extension)[0].chars[next_slot].get("varchar"):
                    order = ["bot", "rep"] + ["mid", "rep"] * ("mid" in pieces) + ["top"]
                    parts = [(glyphs.add(extension, pieces[key]), key == "rep") for key in order if key in pieces]
                    assemblies[base] = ([(part, int(repeats), 0, 0, extent(part)) for part, repeats in parts], 0)
                elif extent(variant := glyphs.add(extension, next_slot)) > extent(sizes[-1]):
                    sizes.append(variant)
            tall[base] = [(variant, max(0, extent(variant) - 100 * (not radical))) for variant in sizes]
    return characters, {
        "italicsCorrections": {name: box["italic"] for name, box in glyphs.boxes.items() if box.get("italic")},
        "topAccentAttachments": accents,
        "extendedShapes": extended,
        "vertGlyphVariants": tall,
        "horizGlyphVariants": wide,
        "vertGlyphAssembly": assemblies,
    }


def constants(size, display, both):
    """Return TeX's parameters (The TeXbook, appendix G) under OpenType's names."""
    script_size = 7 if size == 10 else 5
    sy, ex, script = (
        {key: 1000 * value for key, value in load(math_font(font, at, False))[0].fontdimens.items()}
        for font, at in (("sy", size), ("ex", size), ("sy", script_size))
    )
    rule, height = ex["DEFAULTRULETHICKNESS"], sy["XHEIGHT"]
    thin = "FractionNumeratorGapMin FractionDenominatorGapMin FractionRuleThickness OverbarRuleThickness"
    thin += " OverbarExtraAscender UnderbarRuleThickness UnderbarExtraDescender RadicalRuleThickness"
    thick = "FractionNumDisplayStyleGapMin FractionDenomDisplayStyleGapMin OverbarVerticalGap UnderbarVerticalGap"
    return {
        **dict.fromkeys([*thin.split(), "RadicalExtraAscender"], rule),
        **dict.fromkeys(thick.split(), 3 * rule),
        "ScriptPercentScaleDown": 100,  # The scope sets every size itself.
        "ScriptScriptPercentScaleDown": 100,
        "DisplayOperatorMinHeight": 1300,
        "AxisHeight": sy["AXISHEIGHT"],
        "AccentBaseHeight": height,
        "FlattenedAccentBaseHeight": 30000,
        "SubscriptShiftDown": sy["SUB2" if both else "SUB1"],
        "SubscriptTopMax": 30000 if both else 0.8 * height,
        "SubscriptBaselineDropMin": script["SUBDROP"] * script_size / size,
        "SuperscriptShiftUp": sy["SUP1" if display else "SUP2"],
        "SuperscriptShiftUpCramped": sy["SUP3"],
        "SuperscriptBottomMin": height / 4,
        "SuperscriptBaselineDropMax": script["SUPDROP"] * script_size / size,
        "SubSuperscriptGapMin": 4 * rule,
        "SuperscriptBottomMaxWithSubscript": 0.8 * height,
        "SpaceAfterScript": 500 / size,
        "UpperLimitGapMin": ex["BIGOPSPACING1"],
        "LowerLimitGapMin": ex["BIGOPSPACING2"],
        "UpperLimitBaselineRiseMin": ex["BIGOPSPACING3"],
        "LowerLimitBaselineDropMin": ex["BIGOPSPACING4"],
        "FractionNumeratorShiftUp": sy["NUM2"],
        "FractionNumeratorDisplayStyleShiftUp": sy["NUM1"],
        "FractionDenominatorShiftDown": sy["DENOM2"],
        "FractionDenominatorDisplayStyleShiftDown": sy["DENOM1"],
        "RadicalVerticalGap": 1.25 * rule,
        "RadicalDisplayStyleVerticalGap": rule + height / 4,
        "RadicalKernBeforeDegree": 5 * sy["QUAD"] / 18,
        "RadicalKernAfterDegree": -10 * sy["QUAD"] / 18,
        "RadicalDegreeBottomRaisePercent": 60,
    }


def math_faces():
    """Yield `Formula d1` to `Formula x2`: display, text, script or scriptscript, with one script or both."""
    for size, styles in ((10, "dt"), (7, "s"), (5, "x")):
        glyphs = Glyphs()
        weights = {bold: math_glyphs(glyphs, size, bold) for bold in (False, True)}
        for style, both, bold in product(styles, (False, True), weights):
            characters, table = weights[bold]
            face = glyphs.face(f"Formula {style}{1 + both}", characters, bold)
            buildMathTable(face, constants(size, style == "d", both), **table)
            yield face


def write_kerns():
    characters = {slot: chr(code) for code, font, slot, _ in symbols() if font == "mi"}
    lines = ["// TeX's kerns between math italic characters, in thousandths of an em. Made by `fonts/tex/make.py`."]
    for left, rights in load("cmmi10")[0].kerning.items():
        pairs = [
            f"{characters[right]}{round(1000 * kern)}" for right, kern in rights.items() if right != SKEW_SLOTS["mi"]
        ]
        if pairs:
            lines.append(" ".join([characters[left], *pairs]))
    KERNS.write_text("\n".join(lines) + "\n", encoding="utf-8")


def write_numerals():
    """Write the characters of plain numbers: each, then its curves' x and y in 3000ths of an em."""
    sources = {character: ("cmr10", ord(character)) for character in "0123456789+"}
    sources |= {"-": ("cmsy10", 0), ".": ("cmmi10", 0x3A), ",": ("cmmi10", 0x3B), "i": ("cmmi10", ord("i"))}
    lines = []
    for character, source in sources.items():
        points = []
        for operation, arguments in trace(*source):
            arguments = [3 * complex(round(x), round(y)) for x, y in arguments]
            if operation == "moveTo":
                start = at = arguments[0]
                continue
            end = arguments[-1] if arguments else start
            if operation == "curveTo":
                points += [at, *arguments]
            elif end != at:
                points += [at + (end - at) * third / 3 for third in range(4)]
            at = end
        lines.append(" ".join([character, *(f"{point.real:.0f} {point.imag:.0f}" for point in points)]))
    NUMERALS.write_text("\n".join(lines) + "\n", encoding="utf-8")


def compiled(face):
    """Return a face as read back from its bytes, so that equal tables are found equal."""
    face.save(file := io.BytesIO())
    return TTFont(file, recalcBBoxes=False, recalcTimestamp=False)


if __name__ == "__main__":
    collection = TTCollection()
    collection.fonts = [compiled(face) for face in (*math_faces(), *map(text_face, TEXT_FACES.split()))]
    collection.save(Path(__file__).with_name("formula.ttc"))
    write_kerns()
    write_numerals()
