"""The figures by which two typesettings of the corpus are compared.

Run under Manim CE, with TeX installed, this script rewrites ``reference.jsonl``:

    python tests/python/formulas/measure.py

``corpus.txt`` has a formula on each line. A line ``[Class package ...] Title`` opens a section.
"""

import json
import re
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
REFERENCE = HERE / "reference.jsonl"


def corpus():
    """Yield the class name, the packages and the source of each formula."""
    for line in (HERE / "corpus.txt").read_text(encoding="utf-8").splitlines():
        if heading := re.fullmatch(r"\[(MathTex|Tex)((?: \w+)*)\] .*", line):
            kind, packages = heading[1], heading[2].split()
        else:
            yield kind, packages, line


def measure(manim, kind, packages, source):
    """Return a formula's size and each glyph's centre and size, in thousandths of a unit."""
    template = manim.TexTemplate()
    for package in packages:
        template.add_to_preamble(rf"\usepackage{{{package}}}")
    formula = getattr(manim, kind)(source, tex_template=template)
    glyphs = [(*glyph.get_center()[:2], glyph.width, glyph.height) for glyph in formula.family_members_with_points()]
    return {
        "source": source,
        "size": [round(1000 * formula.width), round(1000 * formula.height)],
        "glyphs": [[round(1000 * figure) for figure in glyph] for glyph in glyphs],
    }


def reference():
    """Return CE's figures, by source."""
    records = map(json.loads, REFERENCE.read_text(encoding="utf-8").splitlines())
    return {record["source"]: record for record in records}


if __name__ == "__main__":
    import manim

    known = reference() if REFERENCE.exists() else {}
    with tempfile.TemporaryDirectory() as media, manim.tempconfig({"media_dir": media, "verbosity": "ERROR"}):
        records = [known.get(formula[2]) or measure(manim, *formula) for formula in corpus()]
    lines = (json.dumps(record, separators=(",", ":"), ensure_ascii=False) + "\n" for record in records)
    REFERENCE.write_text("".join(lines), encoding="utf-8")
