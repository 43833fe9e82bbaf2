"""Mobjects written in Typst."""

import numpy as np
import pytest

from manimgx import *
from manimgx.formula.engine import FormulaError


@pytest.fixture
def folder(tmp_path):
    (scenes := tmp_path / "mes scènes").mkdir()
    with tempconfig({"input_file": str(scenes / "scene.py")}):
        yield scenes


def test_glyphs_have_manim_s_sizes_and_colours():
    text = Typst("Hello $x/y$ #text(red)[r]", color=BLUE)
    assert [text[0].width, text[0].height, text[5].width] == pytest.approx([0.349, 0.3245, 0.1872], abs=1e-3)
    assert [text[index].get_fill_color().to_hex() for index in (0, 8)] == [BLUE.to_hex(), "#FF4136"]


def test_a_rule_is_a_stroke_that_grows_with_the_formula():
    formula = MathTypst("x/y")
    width = formula[2].get_stroke_width()
    assert width == pytest.approx(1.62)
    assert formula.scale(2)[2].get_stroke_width() == pytest.approx(2 * width)
    assert MathTypst("x/y", stroke_width=3).scale(2)[2].get_stroke_width() == 3


def test_groups_select_their_glyphs_and_move_none():
    formula = MathTypst('{{ a + {{b}} : top }} / {{ c, d }} = {{ x }}^2 "{{" {y}').copy()
    assert [len(formula.select(key)) for key in ("top", 0, 1, 2)] == [3, 1, 3, 1]
    assert formula.select(0)[0] is formula[2]
    np.testing.assert_allclose(
        formula.get_all_points(), MathTypst('(a + b) / (c, d) = x^2 "{{" {y}').get_all_points(), atol=1e-9
    )
    with pytest.raises(KeyError, match="top"):
        formula.select("bottom")
    with pytest.raises(IndexError):
        formula.select(3)


def test_labels_select_in_markup():
    text = Typst("#let pick(body) = [#box(body) <picked>]\n*one* <first> #pick[two] and #pick[six]")
    assert [len(text.select(label)) for label in ("first", "picked")] == [3, 6]


def test_baselines_follow_the_mobject():
    text = Typst("Hg", track_baselines=True)
    assert text.get_baseline_frame(text[1])[0][1] == pytest.approx(text[0].get_bottom()[1], abs=0.002)
    origin, right, up = text.rotate(PI / 2).baseline_frames[0]
    np.testing.assert_allclose([right - origin, up - origin], [0.05 * UP, 0.05 * LEFT], atol=1e-9)


def test_an_error_points_at_its_place():
    with pytest.raises(FormulaError, match=r"unknown variable: nonesuch.*character 4"):
        Typst("é #nonesuch")


def test_files_in_the_scene_s_folder_can_be_read(folder):
    (folder / "defs.typ").write_bytes(b"\xef\xbb\xbf#let word = [abc]\r\n")
    assert len(Typst("#word", typst_preamble='#import "defs.typ": word')) == 3
    (folder / "defs.typ").write_text("#let word = [abcd]")
    assert len(Typst("#word", typst_preamble='#import "defs.typ": word')) == 4


def test_nothing_else_can_be_read(folder):
    (secret := folder.parent / "secret.txt").write_text("hidden")
    (folder / "link.txt").symlink_to(secret)
    refusals = {"../secret.txt": "escape", str(secret): "not found", "link.txt": "outside the scene's folder"}
    for path, reason in refusals.items():
        with pytest.raises(FormulaError, match=reason):
            Typst(f'#read("{path}")')
    with pytest.raises(FormulaError, match="packages are not downloaded"):
        Typst('#import "@preview/example:0.1.0"')


def test_fonts_are_found_by_name_or_said_to_be_missing():
    assert Typst('#set text(font: "New Computer Modern"); Hello').width != Typst("Hello").width
    with pytest.warns(UserWarning, match="unknown font family: nonesuch"):
        Typst('#set text(font: "Nonesuch"); Hello')
