"""Parts, selections, templates and errors of LaTeX formulas."""

import numpy as np
import pytest

from manimgx import *
from manimgx.formula.engine import FormulaError


def glyphs(mobject):
    return mobject.family_members_with_points()


def colors(mobject):
    return [glyph.get_fill_color().to_hex() for glyph in glyphs(mobject)]


def marked(mobject, color=PURE_RED):
    return [index for index, found in enumerate(colors(mobject)) if found == color.to_hex()]


def assert_alike(first, second):
    np.testing.assert_allclose(first.get_all_points(), second.get_all_points(), atol=1e-6)


def test_a_colour_key_does_not_match_inside_a_command():
    assert marked(MathTex(r"\frac{c}{c + 1} - \cos t", tex_to_color_map={"c": PURE_RED})) == [0, 2]
    assert marked(MathTex(r"\int x \in A", tex_to_color_map={r"\in": PURE_RED})) == [2]


def test_a_length_after_a_line_break_opens_the_rows():
    tight, loose = MathTex(r"p &= 2 \\ q &= 9"), MathTex(r"p &= 2 \\[24pt] q &= 9")
    assert len(glyphs(loose)) == len(glyphs(tight)) == 6
    assert loose.height - tight.height == pytest.approx(24 * 0.05 * 72 / 72.27)


def test_an_array_has_its_rules_and_alignments():
    ink = glyphs(MathTex(r"\begin{array}{l|r} \mbox{in} & 5 \\ \hline k & 250 \end{array}"))
    i, _, upper, five, across, k, lower, _, _, zero = ink
    assert across.width > 20 * across.height
    assert upper.height > 15 * upper.width
    assert upper.get_x() == pytest.approx(lower.get_x())
    assert five.get_x() == pytest.approx(zero.get_x(), abs=0.005)
    assert i.get_left()[0] == pytest.approx(k.get_left()[0], abs=0.02)


def test_accents_in_text_stand_on_their_letters():
    assert len(glyphs(Tex(r"G\"odel, Poincar\'e, Erd\H{o}s, fa\c{c}ade, a\~no"))) == 27 + 4 + 5
    dots, letter = glyphs(Tex(r"\"o"))
    assert dots.get_x() == pytest.approx(letter.get_x(), abs=0.005)
    assert dots.get_bottom()[1] > letter.get_top()[1]
    assert_alike(Tex("Gödel, façade, í"), Tex(r"G\"odel, fa\c{c}ade, \'\i"))
    assert_alike(Tex("Go\u0308del"), Tex("Gödel"))


def test_one_letter_of_text_is_upright_and_keeps_a_control_space():
    unit, roman, italic = MathTex(r"\text{m}"), MathTex(r"\mathrm{m}"), MathTex("m")
    assert abs(unit.width - roman.width) < 0.002 < abs(unit.width - italic.width)
    assert MathTex(r"5\text{\ m}").width > MathTex(r"5\text{m}").width + 0.1


def test_an_em_is_as_large_as_in_manim():
    assert MathTex(r"\rule{1em}{1em}").width == pytest.approx(0.49813, abs=1e-5)
    formula = MathTex("x", font_size=96)
    assert formula.width == pytest.approx(2 * MathTex("x").width)
    assert formula.scale(0.25).font_size == pytest.approx(24)
    assert MathTex("x", height=2).height == pytest.approx(2)


@pytest.mark.parametrize(
    ("strings", "counts"),
    [
        ((r"\frac{", "a", "}{", "b + c", "}"), [1, 1, 0, 3, 0]),
        (("{a", r"\over", "b}"), [1, 1, 1]),
        (("x_", "i", "^", "{22}"), [1, 1, 0, 2]),
        ((r"\sum", "_{i=1}", "^n", "i"), [1, 3, 1, 1]),
        ((r"\left(", r"\sqrt{", "x", r"}\right)"), [1, 2, 1, 1]),
        ((r"\begin{pmatrix}", "a &", r"b \\ c & d", r"\end{pmatrix}"), [1, 1, 3, 1]),
    ],
)
def test_parts_hold_their_own_glyphs_and_move_none(strings, counts):
    formula = MathTex(*strings)
    assert [len(part.submobjects) for part in formula] == counts
    centres = [
        sorted(np.round(glyph.get_center(), 6).tolist() for glyph in glyphs(whole))
        for whole in (formula, MathTex(" ".join(strings)))
    ]
    assert centres[0] == centres[1]


def test_double_braces_split_only_at_the_start_or_after_a_space():
    assert MathTex("{{a}}^2 + {{ b }} = c{{d}} {{e^{2}}}").tex_strings == ["a", "^2 + ", " b ", " = c{{d}} ", "e^{2}"]
    assert len(MathTex(r"\frac{{{a}}}{{b}} + {{c}+d}")) == 1


def test_a_part_is_not_swallowed_by_a_ligature_or_a_command():
    assert len(glyphs(Tex("fi"))) == 1
    assert [len(part) for part in Tex("f", "i")] == [1, 1]
    assert marked(Tex("office", tex_to_color_map={"i": PURE_RED})) == [2]
    assert [len(part) for part in MathTex(r"\alpha", "x", arg_separator="")] == [1, 1]


def test_selections_survive_a_copy():
    formula = MathTex("x + y + x", "=", "x^2", substrings_to_isolate=["x", "x^2"])
    twin = formula.copy().set_color_by_tex("x", PURE_RED)
    assert (marked(twin), marked(formula)) == ([0, 4], [])
    assert formula.index_of_part(formula.get_part_by_tex("=")) == 1
    assert formula.get_part_by_tex("z") is None
    with pytest.warns(UserWarning, match="substrings_to_isolate"):
        formula.set_color_by_tex("y", PURE_RED)
    formula.set_opacity_by_tex("=", 0.3, 0.6)
    assert [formula[index][0].get_fill_opacity() for index in range(3)] == pytest.approx([0.6, 0.3, 0.6])


def test_a_fragment_is_closed():
    assert [len(glyphs(MathTex(source))) for source in ("a}", r"\frac{a}{b", r"\left( a", "")] == [1, 3, 2, 0]


def test_colours_in_the_source_override_the_mobject_s():
    source = r"a \color{red} b {\color[HTML]{00FF00} c} \textcolor{red!50!blue}{d} \color{black} e"
    assert colors(MathTex(source, color="#123456")) == ["#123456", "#FF0000", "#00FF00", "#800080", "#123456"]


def test_a_template_s_macros_work(tmp_path):
    preamble = r"""
        \newcommand{\pair}[2][0]{(#1, #2)}  \def\upto#1:#2;{[#1, #2]}  \DeclareMathOperator*{\argmax}{arg\,max}
        \let\oldphi\phi  \let\phi\varphi  \DeclarePairedDelimiter{\floor}{\lfloor}{\rfloor}
        \newenvironment{column}{\begin{bmatrix}}{\end{bmatrix}}
    """
    source = r"\pair{x} \pair[1]{y} \upto a:b; \argmax_x \phi \oldphi \floor z \begin{column} 1 \end{column}"
    plain = r"(0,x) (1,y) [a,b] \operatorname*{arg\,max}_x \varphi\phi \lfloor z\rfloor \begin{bmatrix}1\end{bmatrix}"
    template = TexTemplate().add_to_preamble(preamble)
    assert_alike(MathTex(source, tex_template=template), MathTex(plain))
    file = tmp_path / "mon modèle.TEX"
    file.write_bytes(b"\xef\xbb\xbf" + template.body.replace("\n", "\r\n").encode())
    assert_alike(MathTex(source, tex_template=TexTemplate.from_file(file)), MathTex(plain))


def test_what_a_template_asks_in_vain_is_said():
    with pytest.warns(UserWarning, match="package tikz is not available"):
        MathTex("x", tex_template=TexTemplate().add_to_preamble(r"\usepackage{tikz}"))
    with pytest.warns(UserWarning, match="comic_sans is not available"):
        Tex("x", tex_template=TexFontTemplates.comic_sans)


def test_an_unknown_command_is_named_with_its_place():
    with pytest.raises(FormulaError) as caught:
        MathTex("é + y", r"= \farc{1}{2}")
    reason, line, pointer = str(caught.value).splitlines()
    assert r"unknown command \farc" in reason
    assert "character 9" in reason
    assert r"Did you mean \frac?" in reason
    assert line[pointer.index("^") :].startswith(r"\farc")
    assert pointer.count("^") == 5


@pytest.mark.parametrize(
    ("kind", "source", "reason"),
    [
        (MathTex, r"\begin{nonesuch} x \end{nonesuch}", "unknown environment nonesuch"),
        (MathTex, r"\begin{matrix} x", r"\\begin\{matrix\} has no \\end"),
        (MathTex, "x^a^b", "second superscript"),
        (MathTex, "\frac{1}{2}", "raw string"),
        (MathTex, r"\xrightarrow{" + r"\hspace{9999pt}" * 50 + "}", "arrow is over"),
        (MathTex, "x^", "script is missing"),
        (MathTex, r"\frac{1}", "argument is missing"),
        (MathTex, r"\left x \right)", "not a delimiter"),
        (MathTex, r"\begin{array}{c} 1 & 2 \end{array}", "more than the table's 1 columns"),
        (MathTex, r"\hspace{wide}", "expected a length"),
        (MathTex, r"\color{reed} x", "unknown colour reed"),
        (MathTex, "\U00010300", r"no font has .*U\+10300"),
        (Tex, "a_b", r"between \$ signs"),
        (Tex, "$x", r"\$ is missing"),
        (Tex, "R&D", r"write \\& to print"),
        (Tex, r"\input{secrets}", r"unknown command \\input"),
        (MathTex, r"\def\a{\a} \a", "call itself"),
        (MathTex, r"\def\a#1{\a{#1#1}} \a x", "call itself"),
        (MathTex, r"\def\a{x\a} \a", "more than 100000 tokens"),
        (MathTex, "{" * 200 + "x" + "}" * 200, "nested more than 100"),
        (MathTex, r"\boxed{" * 20 + "x" + "}" * 20, "nested more than"),
        (MathTex, "x" * 200_000, "longer than 100000"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_formula_says_why(kind, source, reason):
    with pytest.raises(FormulaError, match=reason):
        kind(source)


def test_typst_syntax_in_a_formula_is_only_text():
    assert len(glyphs(Tex(r"\#panic() ] [ *a* // @b"))) == 17


def test_other_scripts_fall_back_to_other_fonts():
    assert [len(glyphs(Tex(text))) for text in ("Привет", "你好", "שלום")] == [6, 2, 4]
    assert_alike(MathTex("α ≤ β"), MathTex(r"\alpha \le \beta"))


def test_titles_and_lists():
    title = Title("Hello")
    assert [title.get_top()[1], title.underline.width, title.underline.get_y()] == pytest.approx(
        [3.5, 12.2222, 2.8988], abs=1e-3
    )
    items = BulletedList("Item 1", "go").set_color_by_tex("go", PURE_RED).fade_all_but(1)
    assert marked(items) == [6, 7, 8]
    assert [*items[0].get_center()[:2], *items[1].get_center()[:2]] == pytest.approx(
        [0, 0.4141, -0.4506, -0.4229], abs=1e-3
    )
    assert [item[1].get_fill_opacity() for item in items] == pytest.approx([0.5, 1])
