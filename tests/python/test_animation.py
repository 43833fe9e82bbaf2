import numpy as np
import pytest
from filming import centre_of_ink, frames_of, take_of
from numpy.testing import assert_allclose

from manimgx import *
from manimgx.animation.playback import Playback


def square():
    return Square(3, color=BLUE, fill_opacity=0.5).shift(2 * LEFT).rotate(0.2)


def shapes():
    return VGroup(square(), Circle(1.5, fill_opacity=0.3).shift(3 * RIGHT), VGroup(Triangle(), Arrow(DL, 3 * UR)))


def chained():
    dot = square()
    return Succession(FadeIn(dot, shift=UP), Rotate(dot, 1), Wait(0.3), ReplacementTransform(dot, shapes()), run_time=1)


TWEENED = {
    "create": lambda: Create(shapes()),
    "uncreate": lambda: Uncreate(shapes(), lag_ratio=0.3),
    "write": lambda: Write(shapes()),
    "unwrite": lambda: Unwrite(shapes()),
    "border": lambda: DrawBorderThenFill(shapes(), run_time=1),
    "fade in": lambda: FadeIn(shapes(), shift=UP, scale=0.5, lag_ratio=0.2),
    "fade out": lambda: FadeOut(shapes(), target_position=UR),
    "fade transform": lambda: FadeTransform(square(), shapes()),
    "transform": lambda: Transform(square(), shapes(), path_arc=2),
    "from copy": lambda: TransformFromCopy(square(), shapes(), lag_ratio=0.2),
    "animate": lambda: shapes().animate(rate_func=rate_functions.ease_out_bounce).scale(0.5).set_color([RED, GREEN]),
    "overshoot": lambda: square().animate(rate_func=running_start).shift(4 * RIGHT),
    "own easing": lambda: square().animate(rate_func=lambda t: round(t * 4) / 4).shift(4 * RIGHT),
    "rotate": lambda: Rotate(shapes(), 4, axis=UR, about_point=UP),
    "rotating": lambda: Rotating(shapes(), about_edge=UP, run_time=1),
    "grow": lambda: GrowArrow(Arrow(3 * DL, 3 * UR)),
    "spin": lambda: SpinInFromNothing(shapes()),
    "indicate": lambda: Indicate(shapes()),
    "flash": lambda: Flash(ORIGIN, line_length=2, line_stroke_width=20),
    "passing": lambda: ShowPassingFlash(shapes(), time_width=0.4),
    "circumscribe": lambda: Circumscribe(square(), fade_out=True),
    "lagged": lambda: LaggedStartMap(GrowFromCenter, shapes(), lag_ratio=0.4, run_time=1),
    "eased group": lambda: AnimationGroup(
        Create(square()), FadeIn(Circle(), run_time=2), lag_ratio=0.5, rate_func=smooth
    ),
    "succession": chained,
    "nested": lambda: LaggedStart(chained(), Succession(chained(), Add(Dot(radius=1))), lag_ratio=0.35),
    "along": lambda: MoveAlongPath(shapes().scale(0.4), Polygon(4 * LEFT, 4 * LEFT, DR, 3 * UR)),
    "along a curve": lambda: MoveAlongPath(square(), Ellipse(8, 3).rotate(0.3), rate_func=there_and_back),
    "subsets": lambda: ShowIncreasingSubsets(shapes(), rate_func=linear),
    "one by one": lambda: ShowSubmobjectsOneByOne(shapes(), rate_func=linear),
    "letters": lambda: RemoveTextLetterByLetter(Text("Vanish", font_size=150), run_time=1),
    "focus": lambda: FocusOn(square(), opacity=1, run_time=1),
    "blink": lambda: Blink(square(), time_on=0.3, time_off=0.25),
    "speed": lambda: ChangeSpeed(Create(square()), {0.3: 1, 0.6: 3}),
}


@pytest.mark.parametrize("name", TWEENED)
def test_a_tween_gives_the_same_pictures_as_evaluating_each_frame(name, monkeypatch):
    steps = []

    def construct(scene):
        scene.play(TWEENED[name]())

    with monkeypatch.context() as patch:
        patch.setattr(Playback, "advance", lambda *args: steps.append(args))
        tweened = frames_of(construct, fps=15)
    monkeypatch.setattr(Animation, "_is_unaltered", lambda self: False)
    stepped = frames_of(construct, fps=15)
    assert not steps
    assert np.ptp(tweened, axis=0).max() > 50
    # Rounding may flatten a curve into other segments, and 1/32 pixel is 8 levels at each edge of a stroke.
    difference = np.abs(tweened - stepped)
    assert difference.max() <= 16 and (difference > 1).mean() < 1e-3


@pytest.mark.parametrize("by_updater", [False, True])
def test_a_mobject_keeps_to_a_path_that_moves(by_updater):
    def construct(scene):
        path = Line(2 * LEFT, 2 * RIGHT, stroke_width=0)
        if by_updater:
            scene.add(path.add_updater(lambda line: line.set_y(2)))
        lift = Wait() if by_updater else path.animate.shift(4 * UP)
        scene.play(lift, MoveAlongPath(Dot(radius=0.5), path), rate_func=linear)

    assert_allclose(centre_of_ink(frames_of(construct)[5]), [0, 2], atol=0.01)


def spiral_trail(seconds, **options):
    def construct(scene):
        def place():
            return rotate_vector((0.5 + scene.time / 5) * RIGHT, 2 * scene.time)

        scene.add(TracedPath(place, stroke_width=12, **options)).wait(seconds)

    return construct


def test_a_long_trail_looks_as_it_would_whole():
    pieces = frames_of(spiral_trail(15), fps=40, size=(320, 180))[-1]
    whole = frames_of(spiral_trail(15, stroke_opacity=0.9999), fps=40, size=(320, 180))[-1]
    difference = np.abs(pieces - whole)[..., 0]
    # Only the edges of the two overlaps are drawn twice.
    assert whole.max() == 255 and difference.max() <= 66 and (difference > 8).sum() < 30


@pytest.mark.parametrize("options", [{"stroke_opacity": 0.5}, {"stroke_color": [RED, BLUE]}, {"fill_opacity": 0.3}])
def test_a_trail_that_would_show_overlaps_is_drawn_as_one_path(options):
    def construct(scene):
        def place():
            return 3 * np.sin(3 * scene.time) * RIGHT + 3 * np.sin(2.1 * scene.time) * UP

        trail = TracedPath(place, stroke_width=30, **options)
        scene.add(trail).wait(15)
        trail.clear_updaters()
        scene.wait(0.1)
        scene.remove(trail).add(trail.copy()).wait(0.1)

    frames = frames_of(construct, fps=40, size=(96, 54))
    assert frames[-1].max() > 100 and np.abs(frames[-6] - frames[-1]).max() <= 3


@pytest.mark.parametrize("opacity", [1, 0.5])
def test_a_trails_bytes_grow_with_its_length_and_not_with_the_square(opacity):
    # A piece is stored as it grows, and at most once more, for seeks.
    short, long = (len(take_of(spiral_trail(seconds, stroke_opacity=opacity))) for seconds in (20, 200))
    assert long < 2 * 10 * short


def test_steps_shorter_than_a_frame_are_all_shown_by_their_frames():
    def construct(scene):
        bars = [Rectangle(width=0.04, height=1, fill_opacity=1, stroke_width=0).shift(x * RIGHT) for x in places]
        scene.play(Succession(*map(FadeIn, bars), run_time=1))

    places = np.arange(200) * 0.04 - 3.98
    ink = frames_of(construct).sum(axis=(1, 2, 3))
    assert_allclose(ink / ink[-1], np.linspace(0, 1, 11), atol=0.005)


def test_a_surface_takes_a_place_in_the_lag_for_each_face(monkeypatch):
    def construct(scene):
        sheet = Surface(lambda u, v: [u, v, 0], [-4, 4], [-2, 2], resolution=(9, 1), stroke_width=0)
        scene.play(Create(VGroup(sheet, Line(3 * UL, 3 * UR, stroke_width=30))))

    tweened = frames_of(construct, ThreeDScene)
    monkeypatch.setattr(Animation, "_is_unaltered", lambda self: False)
    for frames in (tweened, frames_of(construct, ThreeDScene)):
        assert not frames[8, :30].any() and frames[10, :30].any()
        assert 0.35 < frames[4, 30:].any(axis=2).sum() / frames[10, 30:].any(axis=2).sum() < 0.5


def test_an_unwatched_play_costs_the_same_however_long_it_is():
    def lasting(seconds):
        return len(take_of(lambda scene: scene.play(Transform(square(), shapes()), run_time=seconds)))

    assert abs(lasting(600) - lasting(1)) < 40


def test_an_updater_sees_a_tween_at_the_time_of_the_frame():
    seen = []

    def construct(scene):
        dot = Dot()
        scene.add(Mobject().add_updater(lambda _: seen.append(dot.get_x())))
        scene.play(dot.animate.shift(4 * RIGHT), rate_func=linear)

    take_of(construct, fps=4)
    assert_allclose(seen, [0, 1, 2, 3, 4], atol=1e-12)


def test_overridden_steps_are_called():
    class Hop(Transform):
        def interpolate_submobject(self, submobject, start, target, alpha):
            super().interpolate_submobject(submobject, start, target, alpha)
            submobject.shift(UP * np.sin(PI * alpha))

    class Slide(Animation):
        def interpolate_mobject(self, alpha):
            self.mobject.move_to(2 * alpha * RIGHT)

    def hop(scene):
        scene.play(Hop(Dot(radius=0.5), Dot(2 * RIGHT, radius=0.5), rate_func=linear))

    assert_allclose(centre_of_ink(frames_of(hop)[5]), [1, 1], atol=0.01)
    assert_allclose(centre_of_ink(frames_of(lambda scene: scene.play(Slide(Dot(radius=0.5))))[5]), [1, 0], atol=0.01)


def test_any_callable_is_a_path_or_a_rate_function():
    def construct(scene):
        pace = ValueTracker(0)
        dot = Dot(radius=0.5).animate(path_func=lambda a, b, t: a + t * (b - a) + t * UP, rate_func=linear).shift(RIGHT)
        follower = Dot(radius=0).animate(rate_func=lambda _: pace.get_value()).shift(RIGHT).build()
        scene.add_updater(lambda _: places.append(follower.mobject.get_x()))
        scene.play(dot, pace.animate(rate_func=linear).set_value(1), follower)

    places = []
    assert_allclose(centre_of_ink(frames_of(construct)[5]), [0.5, 0.5], atol=0.01)
    assert places[5] == pytest.approx(0.5)


def test_two_animations_of_one_mobject_each_do_their_part():
    def construct(scene):
        line = Line(4 * LEFT, 4 * RIGHT, stroke_width=100, color=PURE_RED)
        scene.play(FadeToColor(line, PURE_BLUE), Create(line), rate_func=linear)

    middle = frames_of(construct)[5]
    assert_allclose(centre_of_ink(middle), [-2, 0], atol=0.01)
    assert middle[..., 0].max() > 100 and middle[..., 2].max() > 100


def test_a_gradient_turns_with_its_mobject():
    def construct(scene):
        scene.play(Rotate(Square(6, stroke_width=0).set_fill([PURE_RED, PURE_BLUE], 1), PI), rate_func=linear)

    frames = frames_of(construct)
    assert_allclose(frames[5, 30:114, 86:170], np.rot90(frames[0, 30:114, 86:170]), atol=2)
    assert_allclose(frames[10, 30:114, 86:170], np.rot90(frames[0, 30:114, 86:170], 2), atol=2)


def test_colours_blend_in_oklab():
    def construct(scene):
        scene.play(Square(8, color=BLACK, fill_opacity=1).animate.set_color(WHITE), rate_func=linear)

    # Lightness 0.5 is a luminance of 1/8, which sRGB encodes as 99.
    assert_allclose(frames_of(construct)[5][72, 128], [99] * 3, atol=1)


def test_animate_carries_over_what_a_method_sets_beside_points():
    scene, number = Scene(), DecimalNumber(1)
    scene.play(number.animate.set_value(25).shift(UP).set_z_index(3))
    assert (number.get_value(), number.z_index, len(number)) == (25, 3, 5)
    assert_allclose(number.get_center(), DecimalNumber(1).set_value(25).shift(UP).get_center(), atol=1e-9)


def test_the_scene_after_introducers_removers_and_replacements():
    scene, a, b, c = Scene(), Square(), Circle(), Dot()
    scene.play(FadeIn(a), Create(c))
    scene.play(ReplacementTransform(a, b))
    assert scene.mobjects == [b, c]
    scene.play(FadeOut(b, shift=UP))
    assert scene.mobjects == [c]
    assert_allclose([*b.get_center(), b.get_stroke_opacity()], [0, 0, 0, 1], atol=1e-12)


def test_replacements_in_one_play_may_share_a_target_or_a_source():
    scene, (a, b, c, d, e) = Scene(), (Dot() for _ in range(5))
    scene.add(a, b).play(ReplacementTransform(a, c), ReplacementTransform(b, c))
    assert scene.mobjects == [c]
    scene.play(ReplacementTransform(c, d), ReplacementTransform(c, e))
    assert set(scene.mobjects) == {d, e}


def test_a_mobject_class_can_bring_its_own_animations():
    class Badge(Square):
        @override_animation(FadeIn)
        def _appear(self, **kwargs):
            return Create(self, **kwargs)

        def hide(self):
            pass

        @override_animate(hide)
        def _hide(self, anim_args):
            return Uncreate(self, **anim_args)

    assert type(FadeIn(Badge())) is Create
    assert repr(Badge().animate(run_time=3).hide().build()) == "Uncreate(Badge)"


def test_a_traced_path_keeps_only_its_last_seconds():
    scene, dot = Scene(), Dot()
    scene.add(trail := TracedPath(dot.get_center, dissipating_time=0.5))
    scene.play(dot.animate.shift(4 * RIGHT), run_time=2, rate_func=linear)
    assert_allclose([trail.get_start()[0], trail.get_end()[0]], [3, 4], atol=0.05)


def test_a_changed_speed_is_applied_after_the_rate_function():
    tracker = ValueTracker(0)
    slowed = ChangeSpeed(tracker.animate(rate_func=lambda t: t * t).set_value(1), {0.3: 1, 0.6: 0.2})
    slowed.begin()
    slowed.interpolate(0.5)
    assert (slowed.run_time, tracker.get_value()) == pytest.approx((2.8, 0.572))
    slowed.finish()


def test_a_changed_speed_ends_where_the_animation_does():
    line = Line()
    Scene().play(ChangeSpeed(Rotate(line, 1), {0.5: 3}))
    assert line.get_angle() == pytest.approx(1)


@pytest.mark.parametrize("wave_func", [smooth, linear])
@pytest.mark.parametrize(("ripples", "heights"), [(1, [0.5, 1, 0.5]), (2, [-1, 0, 1]), (3, None)])
def test_a_wave_swings_once_for_each_ripple(wave_func, ripples, heights):
    heights = heights or [1 - 2 * wave_func(0.25), -1, 1 - 2 * wave_func(0.25)]
    path = VMobject().set_points_as_corners([x * RIGHT for x in range(5)])
    wave = ApplyWave(path, amplitude=1, wave_func=wave_func, ripples=ripples, rate_func=linear)
    wave.begin()
    wave.interpolate(0.5)
    assert_allclose(path.get_end_anchors()[:, 1], [*heights, 0], atol=1e-9)
    assert_allclose(wave.homotopy(1, 2, 3, 0.5), [1, 2 + heights[0], 3], atol=1e-9)


def test_a_family_wiggles_as_its_members_would():
    whole, by_member = Wiggle(shapes()), Wiggle(shapes(), lag_ratio=1e-12)
    for animation in (whole, by_member):
        animation.begin()
        animation.interpolate(0.2)
        animation.interpolate(0.46)
    assert_allclose(whole.mobject.get_all_points(), by_member.mobject.get_all_points(), atol=1e-9)
    assert whole.mobject.width > 1.05 * shapes().width


def test_shapes_spiral_in_without_turning():
    pair = VGroup(Square(1).shift(LEFT), Square(1).shift(RIGHT))
    spiral = SpiralIn(pair, scale_factor=4, fade_in_fraction=0.5, rate_func=linear)
    spiral.begin()
    spiral.interpolate(0.25)
    assert_allclose(pair[1].points, Square(1).shift(4 * UP).points, atol=1e-9)
    assert pair[1].get_stroke_opacity() == pytest.approx(0.5)


def test_an_option_that_nothing_reads_is_named():
    with pytest.warns(UserWarning, match="no option 'runtime'.*'run_time'"):
        Scene().play(FadeIn(Dot()), runtime=2)


def test_the_last_of_path_arc_and_path_func_to_be_set_holds():
    move = Transform(dot := Dot(LEFT), Dot(RIGHT), path_func=straight_path())
    move.path_arc = PI
    move.begin()
    move.interpolate(0.5)
    assert_allclose(dot.get_center(), DOWN, atol=1e-9)
