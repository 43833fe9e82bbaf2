"""Geometry and times that are NaN, infinite, empty, of no size or vast: a sensible picture, or the author's line."""

import textwrap

import numpy as np
import pytest
from capped import refusal
from filming import colour_at, frames_of

from manimgx import *
from manimgx import director

NAN, INF = float("nan"), float("inf")


def box():
    return Square(color=WHITE, fill_opacity=1)


def with_a_witness(*animations):
    """The frames of a play, in each of which a bystander must be drawn as ever."""

    def construct(scene):
        scene.add_foreground_mobject(Square(1, color=PURE_RED, fill_opacity=1).move_to([5, 3, 0]))
        scene.play(*animations)

    frames = frames_of(construct, fps=4, size=(64, 36))
    assert {colour_at(frame, 5, 3) for frame in frames} == {(255, 0, 0)}
    return frames


LEAVES_NOTHING = {
    "moved to NaN": lambda: box().animate.shift(NAN * UP),
    "moved to infinity": lambda: box().animate.shift([INF, 0, 0]),
    "moved far away": lambda: box().animate.shift(1e300 * UP),
    "scaled by 0": lambda: box().animate.scale(0),
    "scaled by NaN": lambda: box().animate.scale(NAN),
    "turned by NaN": lambda: Rotate(box(), NAN),
    "a singular matrix": lambda: ApplyMatrix([[0, 0], [0, 0]], box()),
    "NaN opacity": lambda: box().animate.set_opacity(NAN),
    "NaN progress": lambda: Create(box(), rate_func=lambda t: NAN),
    "a point written": lambda: Write(box().scale(0)),
    "into nothing": lambda: Transform(box(), VMobject()),
    "a trail of NaN": lambda: Animation(TracedPath(lambda: [NAN, 0, 0]), suspend_mobject_updating=False),
}
LEAVES_THE_BOX = {
    "scaled vastly": lambda: box().animate.scale(1e18),
    "an endless stroke": lambda: Create(box().set_stroke(width=INF)),
    "a NaN stroke": lambda: Create(box().set_stroke(width=NAN)),
    "turned about no axis": lambda: Rotate(box(), 1, axis=ORIGIN),
    "out of nothing": lambda: Transform(VGroup(), box()),
    "in no time": lambda: Create(box(), run_time=0),
    "steps in no time": lambda: Succession(FadeIn(box()), FadeIn(box()), run_time=0),
    "along a point": lambda: MoveAlongPath(box().shift(3 * LEFT), Line(ORIGIN, ORIGIN)),
    "along a broken path": lambda: MoveAlongPath(box(), VMobject().set_points_as_corners([UP, NAN * UP, ORIGIN])),
    "around nothing": lambda: FadeIn(box().surround(VGroup(), buff=1)),
    "a NaN z index": lambda: FadeIn(box().set_z_index(NAN)),
}


@pytest.mark.parametrize("name", [*LEAVES_NOTHING, *LEAVES_THE_BOX])
def test_degenerate_geometry_is_drawn_or_left_out_and_harms_nothing_else(name):
    last = with_a_witness((LEAVES_NOTHING | LEAVES_THE_BOX)[name]())[-1]
    assert colour_at(last, 0, 0) == ((0, 0, 0) if name in LEAVES_NOTHING else (255, 255, 255))


def test_every_kind_of_animation_takes_an_empty_group():
    kinds = [Create, Write, Unwrite, FadeIn, FadeOut, Indicate, Wiggle, ApplyWave, GrowFromCenter, SpiralIn, Rotate]
    kinds += [ShowIncreasingSubsets, ShowSubmobjectsOneByOne, ShowPassingFlash, Blink]
    assert not with_a_witness(*(kind(VGroup()) for kind in kinds))[:, 12:].any()


def test_an_arc_of_a_whole_turn_is_a_line():
    frames = with_a_witness(box().animate(path_arc=TAU).shift(4 * LEFT))
    assert colour_at(frames[2], -2, 0) == (255, 255, 255)


@pytest.mark.parametrize("factor", [0, NAN, 1e-200, 1e200])
def test_a_camera_of_no_size_or_a_vast_one_shows_the_background(factor):
    def construct(scene):
        scene.camera.background_color = PURE_BLUE
        scene.add(box().shift(3 * UP)).play(scene.camera.frame.animate.scale(factor))

    assert (frames_of(construct, MovingCameraScene, fps=2, size=(64, 36))[-1] == (0, 0, 255)).all()


def test_an_empty_group_is_measured_at_the_origin():
    empty = VGroup()
    assert not np.any([empty.get_center(), empty.get_center_of_mass(), empty.get_boundary_point(UP)])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("self.play(Create(Square()), run_time=1e300)", "at most 24 hours"),
        ("self.play(Create(Square()), run_time=np.nan)", "cannot last nan seconds"),
        ("self.play(Create(Square()), lag_ratio=np.nan)", "lag_ratio of nan"),
        ("self.play(LaggedStart(FadeIn(Dot()), lag_ratio=np.inf))", "lag_ratio of inf"),
        ("self.play(MoveAlongPath(Dot(), VMobject()))", "has no points"),
        ("self.add_subcaption('late', offset=np.inf)", "no room for inf seconds"),
        ("VGroup(Dot()).arrange_in_grid(rows=-1)", "too few"),
        ("Camera(pixel_height=-5)", "by -5 pixels"),
    ],
)
def test_what_cannot_be_filmed_is_refused_at_the_authors_line(line, cause):
    source = textwrap.dedent(f"""\
        from manim import *
        class Bad(Scene):
            def construct(self):
                {line}
        """)
    with pytest.raises(director.SceneError, match=cause) as caught:
        director.record(director.load_source(source)["Bad"], len)
    assert caught.value.line == 4


@pytest.mark.parametrize(
    "line", ["DashedVMobject(Square(), 10**9)", "Square().get_pieces(10**9)", "Flash(UP, num_lines=10**9)"]
)
def test_more_parts_than_a_film_can_show_are_refused_at_once(line):
    assert "the limit is 200,000" in refusal(line)
