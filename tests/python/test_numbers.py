"""Numbers, and the animations of numbers and formulas."""

import subprocess
import sys

import numpy as np
import pytest

from manimgx import *
from manimgx.formula import engine


def boxes(mobject):
    return np.array([[*member.get_center()[:2], member.width, member.height] for member in mobject])


def spelt(number):
    """The characters that a number shows, known by their outlines."""
    key = TransformMatchingShapes.get_mobject_key
    known = {key(MathTex(character)[0][0]): character for character in "0123456789+-.,i"}
    return "".join(known[key(glyph)] for glyph in number.family_members_with_points())


def test_characters_stand_where_manim_puts_them():
    expected = [
        [-0.847, -0.0154, 0.3044, 0.0199],
        [-0.5647, -0.0055, 0.1644, 0.3318],
        [-0.4053, -0.1714, 0.0583, 0.1489],
    ]
    np.testing.assert_allclose(boxes(DecimalNumber(-1234.5))[:3], expected, atol=1e-3)
    options = {"include_sign": True, "show_ellipsis": True, "unit": r"^\circ", "unit_buff_per_font_unit": 0.003}
    expected = [[0.8659, -0.2899, 0.9912, 0.1056], [1.8955, 0.1931, 0.2999, 0.2992]]
    np.testing.assert_allclose(boxes(DecimalNumber(1, font_size=96, **options))[-2:], expected, atol=2e-3)


def test_numbers_are_spelt():
    assert spelt(DecimalNumber(-1234.567)) == "-1,234.57"
    assert spelt(DecimalNumber(-0.001)) == "0.00"
    assert spelt(DecimalNumber(np.float32(-0.001), include_sign=True)) == "+0.00"
    assert spelt(DecimalNumber(1 - 2j, num_decimal_places=1)) == "1.0-2.0i"
    assert spelt(Integer(9876.5, group_with_commas=False)) == "9876"
    assert spelt(Integer(10**20 + 1, group_with_commas=False)) == str(10**20 + 1)
    assert Integer(3.7).get_value() == 4
    assert len(DecimalNumber(float("inf"))) == 3


def test_a_new_value_keeps_the_size_edge_and_style():
    number = DecimalNumber(1, color=RED, edge_to_fix=RIGHT, z_index=2).scale(2).shift(UP).set_opacity(0.5)
    edge = number.get_right()
    for value in (-1000, 0.5, 22):
        number.set_value(value)
    assert spelt(number) == "22.00"
    assert number.font_size == pytest.approx(96)
    np.testing.assert_allclose(number.get_right(), edge, atol=1e-9)
    assert {(glyph.get_fill_color().to_hex(), glyph.get_fill_opacity(), glyph.z_index) for glyph in number} == {
        (RED.to_hex(), 0.5, 2)
    }


def test_a_changing_number_typesets_nothing_more(monkeypatch):
    number = DecimalNumber(0, unit=r"\text{kg}", include_background_rectangle=True)
    monkeypatch.setattr(engine, "latex", None)
    for value in (1234567.89, -0.5, 3):
        number.set_value(value)
    assert len(number.family_members_with_points()) == 1 + 4 + 2


def test_plain_numbers_do_not_start_the_typesetter():
    code = "import manimgx as m; m.DecimalNumber(-1234.5, show_ellipsis=True)"
    code += "; print(m.formula.engine.latex_press.cache_info().misses)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "0\n"


def test_a_variable_follows_its_tracker():
    variable = Variable(2, "x", num_decimal_places=1)
    variable.tracker.set_value(7.25)
    assert spelt(variable.update().value) == "7.2"
    assert variable.value.get_left()[0] == pytest.approx(variable.label.get_right()[0] + 0.25)


def test_counting_animations():
    scene, number = Scene(), DecimalNumber(100)
    scene.add(number)
    scene.play(ChangeDecimalToValue(number, 5), run_time=0.1)
    assert spelt(number) == "5.00"
    scene.play(number.animate.set_value(-12), run_time=0.1)
    assert spelt(number) == "-12.00"
    scene.play(number.animate.set_value(7), run_time=0.1)
    assert spelt(number) == "7.00"
    assert [glyph.get_fill_opacity() for glyph in number] == [1] * 4
    assert len(scene.mobjects) == 1
    with pytest.raises(TypeError, match="needs a DecimalNumber"):
        ChangingDecimal(Square(), abs)


@pytest.mark.parametrize(
    "options", [{}, {"transform_mismatches": True}, {"fade_transform_mismatches": True}, {"key_map": {"b": "c"}}]
)
def test_matching_parts_swaps_the_target_in_and_leaves_the_source_as_it_was(options):
    scene, source, target = Scene(), MathTex("a", "+", "b"), MathTex("c", "-", "a").shift(UP)
    before = boxes(source)
    scene.add(source)
    scene.play(TransformMatchingTex(source, target, run_time=0.1, **options))
    assert scene.mobjects == [target]
    np.testing.assert_allclose(boxes(source), before, atol=1e-9)
    assert {glyph.get_fill_opacity() for glyph in VGroup(source, target).family_members_with_points()} == {1}


@pytest.mark.parametrize("kind", [TransformMatchingTex, TransformMatchingShapes])
def test_a_matched_part_travels_to_its_twin(kind):
    source, target = MathTex("a", "+", "b"), MathTex("c", "-", "a", font_size=70).shift(UP)
    middle = (source[0].get_center() + target[2].get_center()) / 2
    animation = kind(source, target)
    animation.begin()
    animation.interpolate(0.5)
    np.testing.assert_allclose(source[0].get_center(), middle, atol=1e-6)
