"""What known_answers.json cannot show: where we differ from Manim CE, and what holds for any input."""

import numpy as np
import pytest
from filming import colour_at, frames_of, take_of
from numpy.testing import assert_allclose

from manimgx import *


def swirl(point):
    return np.array([-point[1], point[0], 0])


@pytest.mark.parametrize("scaling", [LinearBase(), LogBase(2)])
def test_coordinates_survive_the_round_trip_on_moved_axes(scaling):
    random = np.random.default_rng(4)
    for _ in range(10):
        axes = Axes([1, 5], [-2, 3], y_axis_config={"scaling": scaling})
        axes.apply_matrix(random.normal(size=(3, 3))).shift(random.normal(size=3))
        rows = random.uniform(0.5, 4, (5, 2))
        assert_allclose(axes.p2c(axes.c2p(rows)), rows)
        assert_allclose(axes.c2p(*rows[0]), axes.c2p(*rows.T)[:, 0])


def test_a_graph_follows_its_axes():
    axes = Axes()
    graph = axes.plot(np.sin)
    axes.shift(UP)
    assert_allclose(axes.i2gp(1, graph), axes.c2p(1, np.sin(1)))


def test_plots_use_a_subclasss_own_conversion():
    class Flipped(Axes):
        def coords_to_point(self, x, y):
            return np.array([y, x, 0.0])

    assert_allclose(Flipped().plot(lambda x: 2 * x, [0, 1]).get_end(), [2, 1, 0])


@pytest.mark.parametrize(
    ("function", "pieces"),
    [(lambda x: 1 / x, 2), (np.log, 1), (lambda x: (x * x - 1) ** 0.5, 2), (lambda x: np.nan, 0)],
)
def test_values_that_are_not_finite_leave_gaps(function, pieces):
    graph = Axes().plot(function, [-2, 2, 0.125])
    assert np.isfinite(graph.points).all()
    assert len(graph.get_subpaths()) == pieces


def test_a_sample_that_only_rounding_keeps_off_a_pole_leaves_a_gap():
    graph = FunctionGraph(lambda x: 1 / x, [-3, 3, 0.1])
    assert len(graph.get_subpaths()) == 2 and graph.height < 21
    assert FunctionGraph(np.exp, [0, 40]).get_end()[1] == pytest.approx(np.exp(40))


def test_a_vectorized_function_may_give_constants():
    flat = Axes().plot(lambda x: 1, use_vectorized=True)
    assert_allclose(flat.points, Axes().plot(lambda x: 1).points)


def test_an_implicit_curve_lies_on_its_turned_axes():
    axes = Axes([-2, 2], [-2, 2]).rotate(1).shift(UP)
    curve = axes.plot_implicit_curve(lambda x, y: x * x + y * y - 1)
    assert curve.is_closed()
    assert_allclose(np.linalg.norm(axes.p2c(curve.get_anchors()), axis=1), 1, atol=1e-4)


def test_an_error_in_an_implicit_function_reaches_the_author():
    with pytest.raises(KeyError):
        ImplicitFunction(lambda x, y: {}[x])


def test_an_area_stands_on_the_x_axis():
    axes = Axes([0, 2], [3, 9])
    assert axes.get_area(axes.plot(lambda x: x + 5)).get_bottom()[1] == pytest.approx(axes.x_axis.get_start()[1])


def test_changed_bars_are_those_of_a_new_chart():
    changed = BarChart([1, 0, -2], y_range=[-4, 4, 2]).shift(UP).change_bar_values([-3, 2, 0])
    assert_allclose(
        changed.bars.get_all_points(), BarChart([-3, 2, 0], y_range=[-4, 4, 2]).shift(UP).bars.get_all_points()
    )


def test_a_sample_space_braces_its_parts():
    space = SampleSpace().divide_vertically([0.2, 0.3])
    braces, _ = space.get_top_braces_and_labels([Dot(), Dot(), Dot()])
    assert [brace.width for brace in braces] == pytest.approx([0.6, 0.9, 1.5])
    assert braces in space.add_braces_and_labels().submobjects


def test_a_field_carries_a_dot_round_a_circle():
    dot = Dot(RIGHT)
    VectorField(swirl).nudge(dot, PI, substeps=50)
    assert_allclose(dot.get_center(), LEFT, atol=1e-5)


def test_a_pole_of_a_field_gets_no_arrow():
    field = ArrowVectorField(lambda p: p / p.dot(p), x_range=[-1, 1, 1], y_range=[0, 0])
    assert np.isfinite(field.get_all_points()).all()
    assert [arrow.get_length() > 0 for arrow in field] == [True, False, True]


def test_a_stream_line_takes_the_fields_colours():
    lines = StreamLines(lambda p: (p[0], 0, 0), x_range=[0.2, 0.2], y_range=[0, 0], noise_factor=0, virtual_time=2.3)
    (line,) = lines
    first, *_, last = line.get_stroke_colors()
    assert_allclose(first.to_rgb(), lines.pos_to_rgb(line.get_start()), atol=0.03)
    assert_allclose(last.to_rgb(), lines.pos_to_rgb(line.get_end()), atol=0.03)


def test_stream_lines_flow_where_they_were_moved_and_end_whole():
    lines = StreamLines(swirl, x_range=[1, 2], y_range=[0, 0])
    whole = lines.copy().shift(UP)
    lines.start_animation(warm_up=False).shift(UP).update(0.5)
    assert all(line.get_arc_length() < 0.5 * full.get_arc_length() for line, full in zip(lines, whole))
    Scene().play(lines.end_animation())
    assert_allclose(lines.get_all_points(), whole.get_all_points())


def test_a_flash_has_the_colours_of_the_field_where_it_is():
    lines = StreamLines(
        lambda p: (p[0] / 3, 0, 0), x_range=[1, 1], y_range=[0, 0], noise_factor=0, virtual_time=5.5, stroke_width=40
    )

    def construct(scene):
        scene.add(lines.start_animation(warm_up=False, time_width=0.4)).wait(6)

    lit = [
        (x, colour_at(frame, x, 0)) for frame in frames_of(construct) for x in (1.5, 2.5, 3.3) if is_inside(frame, x)
    ]
    assert {x for x, _ in lit} == {1.5, 2.5, 3.3}
    for x, colour in lit:
        assert_allclose(colour, 255 * lines.pos_to_rgb(x * RIGHT), atol=20)


def is_inside(frame, x):
    return any(colour_at(frame, x - 0.12, 0)) and any(colour_at(frame, x + 0.12, 0))


@pytest.mark.parametrize("animate", [FadeIn, lambda lines: lines.animate.shift(0 * UP).set_stroke(opacity=0.5)])
def test_flowing_lines_keep_their_paths_through_an_animation(animate):
    lines = StreamLines(swirl, x_range=[1, 2], y_range=[0, 0])
    whole, scene = lines.get_all_points(), Scene()
    scene.play(animate(lines.start_animation(warm_up=False)))
    scene.play(lines.end_animation())
    assert_allclose(lines.get_all_points(), whole, atol=1e-9)


def test_a_flash_costs_about_a_byte_a_frame():
    def flow(seconds):
        lines = StreamLines(swirl, x_range=[1, 3], y_range=[1, 3]).start_animation(warm_up=False)
        return len(take_of(lambda scene: scene.add(lines).wait(seconds)))

    assert flow(12) - flow(6) < 1.5 * 25 * 6 * 60


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Axes([0, 1, 0]), "cannot be 0"),
        (lambda: Axes([1, 1]), "both start and end"),
        (lambda: Axes([0]), r"\[min, max\]"),
        (lambda: NumberPlane([0, 1e9]), "limit"),
        (lambda: Axes().plot(np.sin, [0, 1, 1e-12]), "limit"),
        (lambda: ParametricFunction(np.sin), "two or three coordinates"),
        (lambda: NumberLine([0, 2], scaling=LogBase()).n2p(0), "positive numbers only"),
        (lambda: ImplicitFunction(min, min_depth=40), "min_depth"),
        (lambda: ArrowVectorField(swirl, x_range=[0, 9, 1e-3], y_range=[0, 9, 1e-3]), "limit"),
        (lambda: Axes().plot_line_graph([1, 2], [1]), "as many"),
        (lambda: PolarPlane(azimuth_units="turns"), "azimuth_units"),
    ],
)
def test_bad_input_says_why(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_numbers_lie_beside_their_ticks_with_the_sign_hanging_out():
    line = NumberLine([-2, 2], include_numbers=True, numbers_to_exclude=[0])
    assert [number.get_value() for number in line.numbers] == [-2, -1, 1, 2]
    assert [number[-1].get_x() for number in line.numbers] == pytest.approx([-2, -1, 1, 2], abs=0.03)
    assert line.numbers.get_top()[1] == pytest.approx(-0.25)


def test_a_logarithmic_axis_is_labelled_with_powers():
    axes = Axes([0, 2], [-1, 2], y_axis_config={"scaling": LogBase(2)}).add_coordinates()
    assert [label.unit for label in axes.y_axis.labels] == ["^{-1}", "^{0}", "^{1}"]


def test_azimuths_are_written_as_fractions_round_the_planes_own_centre():
    plane = PolarPlane(2, azimuth_step=4).shift(3 * LEFT).add_coordinates()
    labels = plane.coordinate_labels[1]
    assert [label.tex_string for label in labels] == ["0", r"\tfrac{\pi}{2}", r"\pi", r"\tfrac{3\pi}{2}"]
    assert_allclose(labels[1].get_center(), [-3, 2.2, 0])


def test_a_polar_planes_radii_have_a_decimal_place_unless_it_is_given_in_whole_numbers():
    assert [len(label) for label in PolarPlane().add_coordinates().x_axis.numbers] == [3] * 4
    assert [len(label) for label in PolarPlane(radius_max=2).add_coordinates().x_axis.numbers] == [1] * 2
