"""The clock, the order of things, and cameras."""

import numpy as np
import pytest
from filming import centre_of_ink, colour_at, frames_of, take_of
from numpy.testing import assert_allclose

from manimgx import *

DARK, LIT = (0, 0, 0), (255, 255, 255)


@pytest.mark.parametrize("fps", [15, 30, 60, 24])
def test_updaters_lose_no_time_between_plays(fps):
    def construct(scene):
        scene.add(walker.add_updater(lambda dot, dt: dot.shift(dt * RIGHT)))
        for _ in range(20):
            scene.wait(0.2)

    walker = Dot(2 * LEFT, radius=0.5)
    places = [centre_of_ink(frame)[0] for frame in frames_of(construct, fps=fps, size=(128, 72))]
    assert_allclose(places, np.arange(4 * fps + 1) / fps - 2, atol=0.003)
    assert walker.get_x() == pytest.approx(2, abs=1e-9)


def test_the_last_frame_shows_the_finished_state():
    def construct(scene):
        block = Square(1, stroke_width=0, fill_opacity=1).set_x(-5)
        scene.play(block.animate.set_x(5), run_time=0.4, rate_func=linear)

    assert_allclose([centre_of_ink(frame)[0] for frame in frames_of(construct)], [-5, -2.5, 0, 2.5, 5], atol=0.003)


def test_plays_that_end_between_frames_do_not_drift():
    def construct(scene):
        dot = Dot(3 * LEFT, radius=0.5)
        for _ in range(8):
            scene.play(dot.animate.shift(0.75 * RIGHT), run_time=0.125, rate_func=linear)

    assert_allclose([centre_of_ink(frame)[0] for frame in frames_of(construct)], np.linspace(-3, 3, 11), atol=0.003)


def test_a_succession_shows_each_object_only_in_its_turn():
    def construct(scene):
        early, late = Dot(3 * LEFT, radius=0.6), Dot(3 * RIGHT, radius=0.6)
        scene.play(Succession(GrowFromCenter(early), FadeIn(late), FadeOut(late)))
        scene.wait(0.2)

    seen = [colour_at(frame, 3, 0) for frame in frames_of(construct)]
    assert (set(seen[:11]), seen[20], set(seen[30:])) == ({DARK}, LIT, {DARK})


def test_a_member_of_two_groups_is_updated_once():
    scene, dot = Scene(), Dot().add_updater(lambda dot, dt: dot.shift(dt * UP))
    scene.add(VGroup(VGroup(dot), VGroup(dot))).wait(2)
    assert dot.get_y() == pytest.approx(2)


def test_a_wait_ends_on_its_condition_and_a_pause_stops_updaters():
    scene, clock = Scene(), ValueTracker(0).add_updater(lambda tracker, dt: tracker.increment_value(dt))
    scene.add(clock).wait_until(lambda: clock.get_value() > 0.49)
    scene.pause(3)
    assert (clock.get_value(), scene.time) == pytest.approx((31 / 60, 3 + 31 / 60))


def test_adding_or_removing_a_member_splits_its_group():
    scene, (a, b, c) = Scene(), (group := VGroup(Dot(), Dot(), Dot()))
    assert scene.add(group).add(a).mobjects == [b, c, a]
    assert scene.add(group).remove(b).mobjects == [a, c]


def test_z_index_and_foreground_decide_what_is_in_front():
    def construct(scene):
        red, green, blue = (Square(2, color=color, fill_opacity=1) for color in (PURE_RED, PURE_GREEN, PURE_BLUE))
        scene.add_foreground_mobject(red).add(green, blue).wait(0.1)
        green.set_z_index(1)

    assert [colour_at(frame, 0, 0) for frame in frames_of(construct)] == [(255, 0, 0), (0, 255, 0)]


def test_a_skipped_section_happens_but_is_not_shown():
    def construct(scene):
        dot = Dot(radius=0.5)
        scene.next_section(skip_animations=True)
        scene.play(dot.animate.shift(2 * RIGHT), run_time=5)
        scene.next_section()
        scene.wait(0.2)
        assert scene.time == pytest.approx(5.2)

    assert_allclose([centre_of_ink(frame) for frame in frames_of(construct)], [[2, 0]] * 3, atol=0.003)


def test_the_camera_moves_by_tweens():
    def construct(scene):
        scene.add(Dot(RIGHT, radius=0.3))
        scene.play(scene.camera.frame.animate.scale(0.5).shift(UP), rate_func=linear)

    frames = frames_of(construct, MovingCameraScene)
    assert_allclose([centre_of_ink(frames[5]), centre_of_ink(frames[10])], [[4 / 3, -2 / 3], [2, -2]], atol=0.003)
    assert len(take_of(construct, MovingCameraScene)) < 800


def test_a_portrait_film_keeps_its_width_and_its_circles_round():
    (frame,) = frames_of(lambda scene: scene.add(Dot(radius=64 / 9 / 2)), size=(90, 160))
    lit = frame[..., 0] > 127
    assert abs(lit.any(axis=0).sum() - 45) <= 1 and abs(lit.any(axis=1).sum() - 45) <= 1


def test_a_zoomed_display_shows_its_frame_enlarged():
    def construct(scene):
        scene.add(Square(0.15, color=PURE_RED, fill_opacity=1, stroke_width=0))
        scene.activate_zooming()

    (frame,) = frames_of(construct, ZoomedScene)
    assert (colour_at(frame, 5.11 + 0.4, 2), colour_at(frame, 5.11 + 0.7, 2)) == ((255, 0, 0), DARK)


def test_a_linear_transformation_moves_vectors_and_their_labels():
    scene = LinearTransformationScene(leave_ghost_vectors=True)
    scene.setup()
    label = scene.add_transformable_label(vector := scene.add_vector([1, 2]), "v", animate=False)
    scene.apply_matrix([[1, 1], [0, 1]])
    assert_allclose([vector.get_end(), scene.j_hat.get_end()], [[3, 2, 0], [1, 1, 0]], atol=1e-9)
    assert np.linalg.norm(label.get_center() - [1.5, 1, 0]) < 1
    assert_allclose(scene.get_ghost_vectors()[0][2].get_end(), [1, 2, 0], atol=1e-9)


def test_a_vector_scene_takes_coordinates_apart_and_cleans_up():
    scene = VectorScene()
    plane = scene.add_plane()
    scene.coords_to_vector([2, 1])
    _, x_line, y_line = scene.vector_to_coords([2, -1])
    assert_allclose([x_line.get_end(), y_line.get_end()], [[2, 0, 0], [2, -1, 0]], atol=1e-9)
    assert scene.mobjects == [plane]


def test_a_mobject_can_be_pictured_alone():
    with tempconfig({"frame_size": (64, 36)}):
        assert tuple(Dot(radius=2, color=PURE_RED).get_image()[18, 32]) == (255, 0, 0, 255)


@pytest.mark.parametrize("seconds", [-1, float("nan"), float("inf"), 1e9])
def test_impossible_durations_are_refused(seconds):
    with pytest.raises(ValueError, match="cannot last|at most 24 hours"):
        Scene().wait(seconds)
