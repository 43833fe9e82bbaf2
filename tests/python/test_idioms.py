"""What scenes written for Manim CE rely on, beyond its documented API."""

import pytest
from filming import colour_at, frames_of, take_of
from numpy.testing import assert_allclose

from manimgx import *
from manimgx import director


def test_animated_paint_reaches_groups_and_a_numbers_later_digits():
    number = DecimalNumber(1)
    group = VGroup(number, Square())
    take_of(lambda scene: scene.play(group.animate.set_color(RED).set_opacity(0.5)))
    assert group.get_color() == RED
    assert {(digit.get_color(), digit.get_fill_opacity()) for digit in number.set_value(25)} == {(RED, 0.5)}


def test_animated_paint_that_goes_there_and_back_ends_as_it_began():
    square = Square()
    take_of(lambda scene: scene.play(square.animate.set_color(RED), rate_func=there_and_back))
    assert square.get_color() == WHITE


def test_a_lone_shape_takes_a_gradients_last_colour():
    assert Square().set_color_by_gradient(RED, GREEN, BLUE).get_color() == BLUE


@pytest.mark.parametrize("fades", [lambda shown: map(FadeOut, shown), lambda shown: [FadeOut(*shown)]])
def test_fading_out_an_empty_scene_takes_its_time(fades):
    def construct(scene):
        scene.wait()
        scene.play(*fades(scene.mobjects), run_time=0.5)
        assert (scene.time, scene.mobjects) == (1.5, [])

    with pytest.warns(UserWarning, match="was given no"):
        take_of(construct)


def test_options_that_ce_ignores_warn_and_change_nothing():
    def construct(scene):
        with pytest.warns(UserWarning, match=r"animate\(run_time="):
            scene.play(Dot().animate.shift(UP).set_run_time(3))
        assert scene.time == 1

    take_of(construct)
    with pytest.warns(UserWarning, match="cell_alignment"):
        grid = VGroup(Square(), Dot()).arrange_in_grid(cols=1, aligned_edge=LEFT)
    assert grid[0].get_x() == pytest.approx(grid[1].get_x())


def test_a_subclass_has_everyday_names_to_itself():
    class Tree(VGroup):
        def __init__(self):
            self._parts = [Dot(), Square()]
            super().__init__(*self._parts)

    class Lesson(Scene):
        def record(self, name):
            self.next_section(name)
            self.play(FadeIn(self._root[1]))

        def construct(self):
            self._root, self._timeline, self.sections = Tree(), Line(), ["one", "two"]
            for name in self.sections:
                self.record(name)
            assert (self.time, self.sections, self.mobjects) == (2, ["one", "two"], [self._root[1]])

    take = bytearray()
    director.record(Lesson, take.extend)
    assert b"two" in take


def test_a_camera_is_refreshed_after_a_change():
    def construct(scene):
        scene.camera.background_color = WHITE
        scene.camera.init_background()
        scene.camera.reset().frame_height = 4.5
        scene.camera.resize_frame_shape(1)
        assert scene.camera.frame_width == pytest.approx(8)

    assert colour_at(frames_of(construct)[-1], 0, 0) == (255, 255, 255)


def test_dashes_are_lines_in_the_paint_of_the_whole():
    line = DashedLine(ORIGIN, 3 * RIGHT, dash_length=0.75, color=RED, stroke_width=9, z_index=2)
    assert_allclose([(dash.start[0], dash.end[0]) for dash in line], [(0, 0.75), (2.25, 3)])
    assert {(dash.get_color(), dash.stroke_width, dash.z_index) for dash in line} == {(RED, 9, 2)}


def test_dashes_keep_the_cap_of_the_whole():
    def shown(cap):
        line = DashedLine(ORIGIN, 3 * RIGHT, dash_length=0.75, stroke_width=80, cap_style=cap)
        return colour_at(frames_of(lambda scene: scene.add(line))[-1], 1, 0)

    assert (shown(CapStyleType.BUTT), shown(CapStyleType.SQUARE)) == ((0, 0, 0), (255, 255, 255))


def test_tables_and_matrices_keep_what_a_new_entry_needs():
    table = Table([["a"]], element_to_mobject_config={"color": RED}, line_config={"stroke_width": 1})
    assert table.element_to_mobject("b", **table.element_to_mobject_config)[0][0].get_color() == RED
    assert (table.line_config, Matrix([[1]], left_bracket="(").left_bracket) == ({"stroke_width": 1}, "(")


def test_calls_that_change_a_group_can_be_chained():
    dot = Dot()
    assert VGroup(Square()).insert(0, dot).apply_to_family(Mobject.center)[0] is dot
    assert VDict().add_key_value_pair("dot", dot)["dot"] is dot


def test_saving_and_animating_in_turn_keeps_no_history():
    square = Square()
    for _ in range(300):
        square.save_state().generate_target().shift(UP)
    assert square.saved_state.target is None and square.target.get_y() == 1


def test_a_scene_knows_its_latest_play_unless_it_has_other_uses_for_the_names():
    scene, (behind, moved, over) = Scene(), (Square(), Circle(), Dot())
    scene.add(behind, moved, over).play(moved.animate.shift(UP), run_time=2)
    assert (scene.duration, scene.static_mobjects, scene.moving_mobjects) == (2, [behind], [moved, over])
    scene.duration = 7
    scene.wait()
    assert scene.duration == 7


def test_a_scene_can_end_early():
    def construct(scene):
        from manim.utils.exceptions import EndSceneEarlyException

        scene.play(Create(Square()))
        raise EndSceneEarlyException

    assert len(frames_of(construct)) == 11


def test_an_animation_and_a_mobject_have_everyday_private_names_to_themselves():
    class Slide(Transform):
        def __init__(self, mobject):
            super().__init__(mobject, mobject.copy().shift(UP))
            self._motion = self._schedule = self._configure = self._progress = self._trios = self._cast = "mine"

    square = Square()
    square._figure = square._members = "mine"
    Scene().play(Slide(square), run_time=2)
    assert (square.get_y(), square._figure, square.submobjects) == (1, "mine", [])


def test_a_default_colour_for_all_mobjects_yields_to_a_given_one():
    Mobject.set_default(color=BLACK)
    try:
        plain, red, edged = VMobject(), Square(color=RED), VMobject(stroke_color=BLUE)
    finally:
        Mobject.set_default()
    assert [each.get_color() for each in (plain, red, edged, VMobject())] == [BLACK, RED, BLUE, WHITE]


def test_a_subclass_that_follows_its_shifts_is_told_of_every_move():
    class Followed(Square):
        place = ORIGIN

        def shift(self, *vectors):
            self.place = self.place + sum(vectors)
            return super().shift(*vectors)

    followed = Followed().move_to(UP).next_to(Dot()).to_edge(DOWN).align_to(3 * LEFT, LEFT)
    assert_allclose([followed.place, followed.get_center()], [[-2, -2.5, 0]] * 2)
    VGroup(Dot(), followed).arrange(UP, buff=0, center=False)
    assert_allclose(followed.place, [0, 1.08, 0], atol=1e-12)


def test_names_from_inside_manim_are_there(capsys):
    def construct(scene):
        from manim import console, frame
        from manim.mobject.mobject import _AnimationBuilder
        from manim.utils.family import extract_mobject_family_members

        console.print(frame.frame_height, frame["top"][1], len(extract_mobject_family_members([Arrow()])))
        assert isinstance(Dot().animate, _AnimationBuilder)
        with pytest.raises(ModuleNotFoundError, match="OpenGL renderer"):
            import manim.opengl  # noqa: F401

    take_of(construct)
    assert capsys.readouterr().out == "8.0 4.0 2\n"
