import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from manimgx import (
    BLUE,
    BOLD,
    GREEN,
    ITALIC,
    RED,
    WHITE,
    Code,
    ManimColor,
    MarkupText,
    Paragraph,
    Text,
    register_font,
)
from manimgx.text import fonts


def box(mobject):
    return [*mobject.get_corner([-1, -1, 0])[:2], *mobject.get_corner([1, 1, 0])[:2]]


def fills(text):
    return [letter.get_fill_color() for letter in text]


def test_sizes_are_manims():
    assert (Text("Hl o").width, Text("Hl o").height) == pytest.approx((1.1416, 0.5133), abs=2e-3)
    for text, pitch in [(Text("l\nl"), 0.65), (Text("l\nl", line_spacing=1), 1.0), (MarkupText("l\nl"), 0.908)]:
        assert text[0].get_y() - text[1].get_y() == pytest.approx(pitch)
    assert Text("l\tl").width == pytest.approx(0.924, abs=2e-3)
    assert MarkupText("l\tl").width == pytest.approx(1.445, abs=2e-3)


def test_font_size_follows_scaling():
    text = Text("ab").scale(2)
    assert text.font_size == pytest.approx(96)
    text.font_size = 24
    assert text.height == pytest.approx(Text("ab", font_size=24).height)
    assert Text("ab", height=2).height == pytest.approx(2)


def test_small_type_is_spaced_as_large_type():
    words = "minimal invariant subring"
    small, large = Text(words, font_size=8).scale(6), Text(words, font_size=48)
    assert [letter.get_x() for letter in small] == pytest.approx([letter.get_x() for letter in large])


@pytest.mark.parametrize(
    "string", ["office fluff", "لا إله", "क्षत्रिय कि", "น้ำ ดี", "👩‍🚀 ❤️", "日本 한글", "e\u0301 x", "", " \n"]
)
def test_each_character_has_its_index(string, recwarn):
    assert len(Text(string)) == len("".join(string.split()))
    assert len(Text(string, disable_ligatures=True)) == len(string)
    assert box(Text(string, disable_ligatures=True)) == pytest.approx(box(Text(string)))
    assert not recwarn


def test_parts_are_chosen_by_content_or_by_slice():
    assert fills(Text("fi fix", t2c={"i": RED, "[-1:]": BLUE})) == [WHITE, RED, WHITE, RED, BLUE]
    assert fills(Text("a bc", color=GREEN, t2g={"[2:4]": (RED, BLUE)})) == [GREEN, RED, BLUE]
    plain, styled = Text("l l l"), Text("l l l", t2w={"[2:3]": BOLD}, t2s={"[4:]": ITALIC})
    assert styled[0].width == pytest.approx(plain[0].width)
    assert plain[0].width < styled[1].width < styled[2].width


def test_colour_never_moves_a_letter():
    assert np.array_equal(Text("AVA", t2c={"V": RED}).get_all_points(), Text("AVA").get_all_points())


@pytest.mark.parametrize("word", ["משולש", "مثلث"])
def test_a_gradient_runs_from_the_first_letter_read(word):
    text = Text(word, gradient=("#FF0000", "#0000FF"))
    from_the_right = fills(sorted(text, key=lambda letter: -letter.get_x()))
    assert (from_the_right[0], from_the_right[-1]) == (ManimColor("#FF0000"), ManimColor("#0000FF"))


def test_arabic_letters_join():
    text = Text("مثلث")
    assert all(after.get_right()[0] >= before.get_left()[0] for before, after in zip(text, text[1:], strict=False))


def test_what_is_missing_is_named():
    with pytest.warns(UserWarning, match=r"U\+13000"):
        assert Text("\U00013000").width > 0
    with pytest.warns(UserWarning, match="no font 'Unheard Mono'"):
        assert Text("iW", font="Unheard Mono").width == Text("iW", font="Monospace").width


def test_a_registered_font_is_found_by_its_family(tmp_path):
    file = shutil.copy(f"{fonts.FOLDER}/NotoSansSymbols2-Regular.ttf", tmp_path / "é mine.TTF")
    assert "Noto Sans Symbols2" not in fonts.engine.families()
    with register_font(file):
        assert "Noto Sans Symbols2" in fonts.engine.families()
    (tmp_path / "broken.ttf").write_text("not a font")
    with pytest.raises(ValueError, match=r"broken\.ttf"), register_font(tmp_path / "broken.ttf"):
        pass


def test_variable_fonts_collections_and_cubic_outlines_load():
    with register_font(Path(__file__).parent / "fonts/Stem.ttf"):
        widths = [Text("l", font="Stem", weight=weight, font_size=72).width for weight in ("THIN", "NORMAL", 650)]
    assert widths == pytest.approx([0.1, 0.4, 0.65], abs=1e-3)
    with register_font(f"{fonts.FOLDER}/typst/LibertinusSerif-Regular.otf"):
        assert Text("H", font="Libertinus Serif", font_size=72).height == pytest.approx(0.65, abs=0.01)
    with register_font(f"{fonts.FOLDER}/tex/formula.ttc"):
        assert {"Formula r10", "Formula tt10"} <= set(fonts.engine.families())


@pytest.mark.parametrize("signature", [b"wOFF", b"wOF2"])
def test_a_web_font_is_refused_with_what_to_do(signature, tmp_path):
    (tmp_path / "a.woff").write_bytes(signature + bytes(100))
    with pytest.raises(ValueError, match="use the TrueType or OpenType file"), register_font(tmp_path / "a.woff"):
        pass


@pytest.mark.skipif(sys.platform != "linux", reason="installs a font where Linux looks for one")
def test_an_installed_font_is_scanned_for_only_when_named(tmp_path):
    (tmp_path / "fonts").mkdir()
    shutil.copy(f"{fonts.FOLDER}/NotoSansSymbols2-Regular.ttf", tmp_path / "fonts")
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><dir>{tmp_path}/fonts</dir></fontconfig>")
    script = f"""
import os, pathlib
os.environ.update(XDG_CACHE_HOME={str(tmp_path)!r}, FONTCONFIG_FILE={str(tmp_path / "fonts.conf")!r})
from manimgx import Text
scan = pathlib.Path({str(tmp_path)!r}, "manimgx/installed-fonts.json")
Text("a", font="serif")
assert not scan.exists()
Text("a", font="noto sans symbols2")
assert scan.exists()
"""
    subprocess.run([sys.executable, "-W", "error", "-c", script], check=True)


def test_markup_sizes_and_raises_as_pango_does():
    text = MarkupText("l<sub>l</sub><sup>l</sup><big>l</big><span size='x-large'>l</span><span font='20'>l</span>")
    assert [letter.height / text[0].height for letter in text] == pytest.approx([1, 0.6, 0.6, 1.2, 1.44, 2])
    rises = [letter.get_bottom()[1] - text[0].get_bottom()[1] for letter in text[1:3]]
    assert rises == pytest.approx([-0.05, 0.2333], abs=1e-3)


def test_rules_follow_the_letters_and_shift_no_gradient():
    text = MarkupText('<u>x</u> <gradient from="RED" to="BLUE">fi</gradient> <span color="red">&amp;</span>')
    assert fills(text) == [WHITE, RED, BLUE, ManimColor("#FF0000"), WHITE]
    assert text[-1].get_top()[1] < text[0].get_bottom()[1]
    assert text[-1].width == pytest.approx(text[0].width, abs=0.03)


def test_a_background_lies_behind_its_letters():
    text = MarkupText("a<span background='blue' bgalpha='50%'>b<b>c</b></span>")
    assert [member.get_fill_opacity() for member in text] == [1, 0.5, 1, 1]
    assert text[1].width > text[2:].width


def test_long_markup_is_broken_and_justified():
    ragged, justified = MarkupText("l " * 300), MarkupText("l " * 300, justify=True)
    assert (ragged.width, justified.width, ragged.height) == pytest.approx((24.576, 24.887, 4.138), abs=5e-3)


@pytest.mark.parametrize(
    ("markup", "cause"),
    [("a & b", "column 3"), ("<b>a", "<b> is not closed"), ("<q>a</q>", "<q>"), ("<span sise='1'>a</span>", "sise")],
)
def test_bad_markup_names_its_fault(markup, cause):
    with pytest.raises(ValueError, match=cause):
        MarkupText(markup)


def test_a_paragraph_groups_and_aligns_its_lines():
    paragraph = Paragraph("ab c\n", "d", alignment="right")
    assert [len(line) for line in paragraph] == [3, 0, 1]
    assert paragraph[2].get_right()[0] == pytest.approx(paragraph[0].get_right()[0])
    assert [len(line) for line in Paragraph("a c", "d", disable_ligatures=True)] == [3, 1]


def test_code_is_laid_out_and_coloured_as_manims():
    code = Code(code_string="def f():\n\n\treturn 1", language="python")
    assert code.submobjects == [code.background, code.line_numbers, code.code_lines]
    assert [len(line) for line in code.code_lines] == [7, 0, 7]
    assert box(code) == pytest.approx([-2.2872, -0.8363, 1.0813, 0.8363], abs=5e-3)
    assert [color.to_hex() for color in fills(code.code_lines[2])[-2:]] == ["#CDCD00", "#CD00CD"]
    window = Code(code_string="a\nb", language="python", background="window")
    assert box(window) == pytest.approx([-1.2771, -0.6438, 0.1229, 0.9437], abs=5e-3)
    assert len(Code(code_string="", language="python").line_numbers) == 1


def test_a_code_file_from_windows_reads_as_a_clean_one(tmp_path):
    (tmp_path / "a.py").write_bytes("\ufeffif é:\r\n\tpass\r\n".encode())
    saved, clean = Code(tmp_path / "a.py"), Code(code_string="if é:\n    pass", language="python")
    assert np.array_equal(saved.get_all_points(), clean.get_all_points())
    assert fills(saved.code_lines[0]) == fills(clean.code_lines[0])
