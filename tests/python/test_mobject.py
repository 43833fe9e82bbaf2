"""What scenes rely on although a mobject's state lives in the engine."""

import copy
import gc
import weakref

import numpy as np
import pytest
from filming import colour_at, frames_of
from numpy.testing import assert_allclose

from manimgx import *


def test_points_are_an_array_and_writing_into_it_takes_effect():
    square = Square(2)
    assert square.points.dtype == np.float64
    square.points[:, 0] += 3
    assert_allclose(square.get_center(), [3, 0, 0])
    square.points *= 2
    assert square.width == 4


def test_a_view_of_the_points_stays_live_until_the_mobject_is_moved():
    square = Square(2)
    heights = square.points[:, 1]
    assert square.height == 2
    heights *= 3
    assert square.height == 6
    before = square.points
    square.shift(UP)
    before[:] = 0
    assert_allclose(square.get_center(), UP)


def test_points_and_colours_written_in_place_reach_the_film():
    def construct(scene):
        square = Square(1, fill_opacity=1, stroke_width=0)
        points = square.points
        scene.add(square).wait(0.1)
        points += 3 * RIGHT
        square.fill_rgbas[0, 1:3] = 0

    first, last = frames_of(construct)
    assert (colour_at(first, 0, 0), colour_at(last, 0, 0), colour_at(last, 3, 0)) == ((255,) * 3, (0,) * 3, (255, 0, 0))


def test_submobjects_is_a_list_to_change_and_a_shared_member_moves_once():
    dot, group = Dot(), VGroup()
    group.submobjects.append(dot)
    group.submobjects += [VGroup(dot)]
    group.shift(RIGHT)
    assert_allclose(dot.get_center(), RIGHT)
    assert group.family_members_with_points() == [dot]


def test_adding_while_looping_over_submobjects_ends():
    group = VGroup(Dot(), Dot())
    for member in group.submobjects:
        group.add(member.copy())
    assert len(group) == 4


def test_adding_a_member_again_moves_it_to_the_front():
    a, b = Dot(), Dot()
    assert VGroup(a, b).add(a).submobjects == [b, a]
    assert VGroup(a, b).add_to_back(b).submobjects == [b, a]


class Labelled(VMobject):
    def __init__(self):
        self.history = [np.zeros(3)]
        super().__init__(color=RED)

    def generate_points(self):
        self.set_points_as_corners([ORIGIN, UR])
        self.mark = Square(1)
        self.add(self.mark)


@pytest.mark.parametrize("duplicate", [Mobject.copy, copy.deepcopy, lambda m: copy.deepcopy({"m": [m]})["m"][0]])
def test_a_subclass_survives_copying(duplicate):
    original = Labelled()
    twin = duplicate(original).shift(UP)
    twin.history[0][0] = 5
    assert type(twin) is Labelled and twin.mark is twin.submobjects[0] and twin.mark.get_color() == RED
    assert original.history[0][0] == 0
    assert_allclose([original.mark.get_center(), twin.mark.get_center()], [ORIGIN, UP])


def test_cycles_through_updaters_and_members_are_collected():
    group = VGroup(Dot())
    group[0].parent = group
    group.add_updater(group.update).update_later = group.updaters
    gone = weakref.ref(group)
    del group
    gc.collect()
    assert gone() is None


def test_a_family_that_contains_itself_is_refused():
    outer, inner = VGroup(), VGroup()
    outer.add(inner.add(outer))
    with pytest.raises(RecursionError, match="contains itself"):
        outer.shift(UP)


def test_edges_come_from_anchors_and_sizes_from_all_points():
    arch = VMobject().set_points([[0, 0, 0], [0, 3, 0], [1, 3, 0], [1, 0, 0]])
    assert (arch.get_top()[1], arch.height, Group(arch).get_top()[1]) == (0, 3, 3)


def test_placing():
    assert_allclose(Square(2).next_to(Circle(1), UR, buff=0.5).get_center(), [2.5, 2.5, 0])
    assert_allclose(Square(2).to_corner(DL).get_corner(DL), [0.5 - 64 / 9, -3.5, 0])
    assert_allclose(Square(2).move_to([5, 6, 7], UL, coor_mask=[1, 1, 0]).get_center(), [6, 5, 0])
    assert_allclose(Dot(RIGHT).rotate(PI / 2, about_point=UP).get_center(), [1, 2, 0])
    assert_allclose(Dot(UR).apply_matrix([[1, 2], [0, 1]]).get_center(), [3, 1, 0])
    assert_allclose(Line(UR, 2 * UR).apply_complex_function(lambda z: z * z).get_end(), [0, 8, 0])
    assert_allclose(Arc().put_start_and_end_on(UL, OUT).get_start_and_end(), [UL, OUT], atol=1e-12)


def test_a_grid_sizes_each_row_and_column_by_its_contents():
    cells = VGroup(Square(side) for side in (1, 2, 3)).arrange_in_grid(cols=2, buff=1, col_alignments="lr")
    assert_allclose([cell.get_center()[:2] for cell in cells], [[-2.5, 2], [2, 2], [-1.5, -1.5]])


def test_a_smooth_path_is_the_natural_spline():
    path = VMobject().set_points_smoothly([[0, 0, 0], [1, 1, 0], [2, 0, 0], [4, 1, 0]])
    assert_allclose(path.points[1:3, :2], [[16 / 45, 5 / 9], [32 / 45, 10 / 9]])


def test_lengths_and_proportions():
    path = VMobject().set_points_as_corners([ORIGIN, 3 * RIGHT, 3 * RIGHT + UP])
    assert path.get_arc_length() == pytest.approx(4)
    assert_allclose(path.point_from_proportion(0.875), [3, 0.5, 0])
    assert path.proportion_from_point(2 * RIGHT) == pytest.approx(0.5)


def test_dashes_start_and_end_an_open_path():
    dashes = DashedVMobject(Line(ORIGIN, 8 * RIGHT), num_dashes=2)
    assert_allclose([(dash.get_start()[0], dash.get_end()[0]) for dash in dashes], [(0, 2), (6, 8)])


def test_several_colours_or_opacities_make_stops():
    square = Square().set_fill([PURE_RED, PURE_BLUE], [0.2, 0.5, 0.7])
    assert_allclose(square.fill_rgbas, [[1, 0, 0, 0.2], [1, 0, 0, 0.5], [0, 0, 1, 0.7]])
    assert_allclose(square.fade(0.5).get_fill_opacities(), [0.1, 0.25, 0.35])


def test_any_attribute_has_a_getter_and_a_setter_unless_it_looks_misspelt():
    with pytest.warns(UserWarning, match="has no mass"):
        assert Square().set_mass(3).get_mass() == 3
    assert Square(2).set_width(3).get_height() == pytest.approx(3)
    with pytest.raises(AttributeError, match="set_colour"):
        Square().set_colour(RED)


def test_a_point_that_is_not_finite_has_no_say_in_where_a_mobject_is():
    path = VMobject().set_points([[0, 0, 0], [np.nan, 0, 0], [1, np.inf, 0], [2, 2, 0]])
    assert_allclose([*path.get_center(), path.height], [1, 1, 0, 2])


def test_defaults_can_be_changed_and_restored():
    Square.set_default(color=GREEN)
    try:
        assert (Square().color, Square(color=RED).color) == (GREEN, RED)
    finally:
        Square.set_default()
    assert Square().color == WHITE


def test_a_tracker_at_zero_divides_as_numpy_does():
    tracker = ValueTracker(2)
    tracker -= 2
    with np.errstate(divide="ignore"):
        assert 1 / tracker.get_value() == np.inf


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Dot().shift([1, 2, 3, 4]), "three coordinates"),
        (lambda: Dot().shift(Dot()), "expected coordinates"),
        (lambda: Group([Dot()]), r"Put a \* before"),
        (lambda: VGroup(ValueTracker()), "use a Group"),
        (lambda: VMobject().add_line_to(UP), "no points"),
        (lambda: Square().insert_n_curves(10**12), "at most"),
        (lambda: Square().restore(), "save_state"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()
