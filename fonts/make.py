"""Cuts the faces in this folder from their makers' files, and writes index.tsv.

Usage: python fonts/make.py SOURCES, where SOURCES holds the originals at any depth (see README.md).
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from fontTools import subset
from fontTools.ttLib import TTFont

HERE = Path(__file__).parent
# A collection, and the number in it of the face with Simplified Chinese forms.
CJK, CJK_SIMPLIFIED = "NotoSansCJK-Regular.ttc", 2


class Face(NamedTuple):
    """A file to make. Unless told otherwise, it is all of the original of the same name."""

    file: str
    family: str
    source: str = ""
    characters: frozenset[int] | None = None


def blocks(*bounds: tuple[int, int]) -> frozenset[int]:
    return frozenset(code for first, last in bounds for code in range(first, last + 1))


def repertoire(encoding: str, lead_bytes: range) -> frozenset[int]:
    """The characters that a national two-byte encoding has under these lead bytes."""
    pairs = (bytes([lead, trail]) for lead in lead_bytes for trail in range(0x40, 0xFF))
    return frozenset(ord(character) for pair in pairs for character in pair.decode(encoding, "ignore"))


ASCII = blocks((0x20, 0x7E))
PLAYER = ASCII | blocks((0xA0, 0xFF)) | frozenset(map(ord, "…–—−‘’“”•"))
EUROPEAN = blocks((0x20, 0x24F), (0x300, 0x36F), (0x370, 0x4FF), (0x1E00, 0x1EFF), (0x2000, 0x2212))
BELOW_EMOJI = blocks((0x20, 0x1F0FF), (0x1F700, 0x1F8FF))
HAN = blocks((0x4E00, 0x9FFF))
EVERYDAY_HAN = HAN & (
    repertoire("gb2312", range(0xB0, 0xF8))
    | repertoire("big5", range(0xA4, 0xC7))
    | repertoire("euc_jp", range(0xB0, 0xD0))
)
KANA_AND_SIGNS = blocks((0x20, 0x20), (0x2460, 0x24FF), (0x3000, 0x312F), (0x31F0, 0x33FF), (0xFF00, 0xFFEF))
HANGUL = blocks((0x20, 0x20), (0x3130, 0x318F), (0xAC00, 0xD7A3))
SCRIPTS_WITH_BOLD = ["Arabic", "Hebrew", "Devanagari", "Thai"]
SCRIPTS = """Armenian Bengali Ethiopic Georgian Gujarati Gurmukhi Kannada Khmer Lao Malayalam Myanmar Oriya Sinhala
    Tamil Telugu"""
STYLES = ["Regular", "Bold", "Italic", "BoldItalic"]

# A character that the chosen family lacks is taken from the first of these that has it.
FACES = [
    *(Face(f"NotoSans-{style}.ttf", "Noto Sans") for style in STYLES),
    *(
        Face(f"NotoSans-{style}.ttf", "Noto Sans", characters=EUROPEAN)
        for style in ["Thin", "Light", "Medium", "SemiBold", "Black"]
    ),
    Face("NotoSansMath-Regular.ttf", "Noto Sans Math", characters=blocks((0x20, 0x20), (0x2000, 0x1D7FF))),
    *(Face(f"NotoSans{name}-{style}.ttf", f"Noto Sans {name}") for name in SCRIPTS_WITH_BOLD for style in STYLES[:2]),
    *(Face(f"NotoSans{name}-Regular.ttf", f"Noto Sans {name}") for name in SCRIPTS.split()),
    Face("NotoSansSymbols-Regular.ttf", "Noto Sans Symbols", characters=BELOW_EMOJI),
    Face("NotoSansSymbols2-Regular.ttf", "Noto Sans Symbols 2", characters=BELOW_EMOJI - blocks((0xFFFF, 0x1EFFF))),
    Face("NotoEmoji-Regular.ttf", "Noto Emoji", "NotoEmoji_400Regular.ttf"),
    *(Face(f"DejaVuSansMono{style}.ttf", "DejaVu Sans Mono") for style in ["", "-Bold"]),
    Face("NotoSansCJK-Everyday.otf", "Noto Sans CJK", CJK, EVERYDAY_HAN | KANA_AND_SIGNS),
    Face("NotoSansCJK-Hangul.otf", "Noto Sans CJK", CJK, HANGUL),
    Face("NotoSansCJK-Rare.otf", "Noto Sans CJK", CJK, HAN - EVERYDAY_HAN),
    *(Face(f"NotoSerif-{style}.ttf", "Noto Serif", characters=EUROPEAN) for style in STYLES),
]
# Compiled into the player, which needs no more than kerning.
EMBEDDED = [
    Face("player/sans.ttf", "Noto Sans", "NotoSans-Regular.ttf", PLAYER),
    Face("player/mono.ttf", "Noto Sans Mono", "NotoSansMono-Regular.ttf", ASCII),
]


def cut(face: Face, sources: Path) -> TTFont:
    """Write a face's file, and give the font in it."""
    name = face.source or face.file
    source = next(sources.rglob(name), None) or sys.exit(f"There is no {name} under {sources}: see fonts/README.md.")
    font = TTFont(source, fontNumber=CJK_SIMPLIFIED if face.source == CJK else -1, recalcTimestamp=False)
    options = subset.Options(hinting=False, notdef_outline=True, name_IDs=[0, 1, 2, 4, 5, 6, 13, 14, 16, 17])
    if face in EMBEDDED:
        options.layout_features, options.name_IDs = ["kern"], [0, 1, 2]
    elif face.source == CJK:
        # Regional and vertical forms would double the file.
        options.layout_features = ["kern", "ccmp", "mark"]
    else:
        options.layout_features = ["*"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=face.characters or font.getBestCmap())
    subsetter.subset(font)
    (HERE / face.file).parent.mkdir(exist_ok=True)
    font.save(HERE / face.file)
    return font


def ranges(codes: Iterable[int], gap: int) -> Iterator[str]:
    """Hexadecimal ranges that hold the codes, bridging holes of up to `gap`."""
    first, *rest = sorted(codes)
    last = first
    for code in rest:
        if code - last > gap + 1:
            yield f"{first:x}-{last:x}"
            first = code
        last = code
    yield f"{first:x}-{last:x}"


def main(sources: Path) -> None:
    for face in EMBEDDED:
        cut(face, sources)
    with (HERE / "index.tsv").open("w", newline="\n") as index:
        for face in FACES:
            font = cut(face, sources)
            weight, slant = font["OS/2"].usWeightClass, "italic" if font["OS/2"].fsSelection & 1 else "upright"
            # The index only says which files are worth opening, so it may claim too much, and be the shorter.
            covered = " ".join(ranges(font.getBestCmap(), 256 if face.source == CJK else 8))
            print(face.file, face.family, weight, slant, covered, sep="\t", file=index)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
