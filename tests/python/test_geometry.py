"""What known_answers.json cannot show: where we differ from Manim CE, and what holds for any input."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from manimgx import *


def close(actual, expected, tolerance=1e-9):
    assert_allclose(actual, expected, atol=tolerance)


@pytest.mark.parametrize("make", [Line, Arrow, DoubleArrow, DashedLine, lambda: DashedLine().add_tip(), Arc])
def test_ends_go_where_they_are_put(make):
    random, path = np.random.default_rng(2), make()
    for depth in (0, 0, 1, 1, 0):
        start, end = random.uniform(-4, 4, (2, 3)) * (1, 1, depth)
        close(path.put_start_and_end_on(start, end).get_start_and_end(), [start, end])


@pytest.mark.parametrize("kind", [Line, Arrow, DashedLine])
def test_a_line_of_no_length_can_grow(kind):
    grown, made = kind(UP, UP, buff=0).put_start_and_end_on(LEFT, 3 * UR), kind(LEFT, 3 * UR, buff=0)
    close(grown.get_all_points(), made.get_all_points())
    assert grown.get_stroke_width() == made.get_stroke_width()


def test_a_tip_points_along_its_line_in_space():
    arrow = Arrow(ORIGIN, OUT)
    for end in np.random.default_rng(3).uniform(-4, 4, (10, 3)):
        close(arrow.put_start_and_end_on(ORIGIN, end).tip.vector, 0.125 * normalize(end))


def test_a_tip_leaves_a_closed_path_alone():
    close(Circle().add_tip().points, Circle().points)


def test_a_tip_of_ones_own():
    class Pentagon(ArrowTip, RegularPolygon):
        def __init__(self, length=0.35, **kwargs):
            RegularPolygon.__init__(self, n=5, radius=length / 2, **kwargs)

    arrow = Arrow(ORIGIN, 3 * UP, buff=0, tip_shape=Pentagon)
    close([arrow.tip.tip_point, arrow.points[-1]], [3 * UP, arrow.tip.base])


def test_a_straight_angle_is_drawn():
    angle = Angle(Line(ORIGIN, RIGHT), Line(ORIGIN, LEFT), radius=1)
    close([angle.get_value(), angle.get_top()[1]], [PI, 1])


def test_an_arc_knows_its_centre_in_space():
    close(Arc(2, 1, 2).rotate(1, UR, about_point=ORIGIN).shift(OUT).get_arc_center(), OUT)
    with pytest.warns(UserWarning, match="no centre"):
        ArcBetweenPoints(LEFT, UP, angle=0).get_arc_center()


@pytest.mark.parametrize("width", [0.1, 1, 9])
def test_a_brace_is_one_outline_as_wide_as_its_mobject(width):
    brace = Brace(Line(ORIGIN, width * RIGHT))
    close([brace.get_corner(UL), brace.get_tip()], [(0, -0.2, 0), (width / 2, -0.473, 0)])
    assert len(brace.get_subpaths()) == 1 and brace.is_closed()


def test_an_arc_brace_follows_a_long_arc():
    brace = ArcBrace(Arc(2, 0, 6))
    radii = [np.linalg.norm(brace.point_from_proportion(share)) for share in np.linspace(0, 1, 200)]
    assert min(radii) > 2.15 and max(radii) < 2.6


def test_a_hull_leaves_out_inner_points_and_those_on_its_sides():
    close(ConvexHull(UR, UP, UL, ORIGIN, DL, DR, UR).get_vertices(), [UR, DR, DL, UL])


def test_a_cutout_leaves_its_holes_alone():
    hole = Circle()
    rings = Cutout(Square(4), hole).get_subpaths()
    assert [shoelace_direction(ring) for ring in rings] == ["CCW", "CW"]
    assert hole.get_direction() == "CCW"


def test_defaults_of_a_base_class_do_not_clash_with_its_subclasses():
    Circle.set_default(color=GREEN, radius=3)
    try:
        assert (Circle().get_color(), Circle().width, Dot().get_color()) == (GREEN, 6, WHITE)
    finally:
        Circle.set_default()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Dot("here"), "A point has two or three numbers"),
        (lambda: ArcBetweenPoints(LEFT, RIGHT, radius=0.5), "radius of 1 or more"),
        (lambda: DashedLine(dash_length=1e-12), "limit"),
        (lambda: DashedLine(dash_length=0), "positive dash_length"),
        (lambda: Star(4), "inner_radius"),
        (lambda: ConvexHull(LEFT, ORIGIN, RIGHT), "one line"),
        (lambda: ConvexHull(), "three points"),
        (lambda: ArcPolygon(LEFT, UP, RIGHT, arc_config=[{}]), "3 sides"),
    ],
)
def test_bad_input_says_why(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_a_changed_brace_label_shows_its_new_brace():
    braced = BraceLabel(Square(), "x").change_brace_label(Circle(2), "y")
    assert [braced[0].width, braced[1].tex_string] == [pytest.approx(4), "y"]


def test_a_polygrams_label_keeps_out_of_its_hole():
    ring = LabeledPolygram([3 * UR, 3 * UL, 3 * DL, 3 * DR], [UR, 2.9 * UL, 2.9 * DL, DR], label=Dot())
    assert ring.label.get_x() > 1 and ring.radius > 1


@pytest.mark.parametrize(
    ("make", "name"),
    [
        (lambda: ArrowCircleTip(start_angle=1), "start_angle"),
        (lambda: ArrowSquareFilledTip(start_angle=1), "start_angle"),
        (lambda: StealthTip(start_angle=1), "start_angle"),
        (lambda: Line().add_tip(tip_shape=StealthTip, tip_width=1), "tip_width"),
        (lambda: Rectangle(close_new_points=False), "close_new_points"),
        (lambda: Annulus(mark_paths_closed=True), "mark_paths_closed"),
        (lambda: NumberPlane(make_smooth_after_applying_functions=False), "make_smooth"),
        (lambda: Sphere(surface_piece_config={"color": RED}), "surface_piece_config"),
    ],
)
def test_an_argument_that_changes_nothing_says_so(make, name):
    with pytest.warns(UserWarning, match=f"{name}.* changes nothing"):
        make()
