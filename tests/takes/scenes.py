"""The scenes that the takes beside this file were recorded from. Between them they use all of the format.

The takes and their pictures are never made again: every release must still open them as they are. A new version of
the format adds a folder of its own.
"""

import tempfile
import wave
from pathlib import Path

from manim import *

from manimgx.parameters import Number
from manimgx.three_d import AmbientLight, Mesh, SunLight, set_material


class Tweens(MovingCameraScene):
    """Every motion and easing, under a moving camera."""

    def construct(self):
        shapes = VGroup(*(Star(5 + i, color=c, fill_opacity=0.6) for i, c in enumerate([RED, GREEN, BLUE] * 2)))
        a, b, c, d, e, f = shapes.arrange_in_grid(2, buff=1.2)
        e.set_stroke(width=20).set_cap_style(CapStyleType.ROUND).set(joint_type=LineJointType.BEVEL)
        f.set_fill([YELLOW, PURPLE], 1).set_background_stroke(color=WHITE, width=30)
        self.play(
            Transform(a, Square(color=ORANGE).move_to(a).shift(LEFT), path_arc=2),
            Rotate(b, 2, rate_func=there_and_back),
            Write(c),
            SpinInFromNothing(d),
            ShowPassingFlash(e, time_width=0.5),
            AnimationGroup(FadeIn(f, shift=UP), rate_func=rush_from),
            self.camera.frame.animate.scale(0.8),
            run_time=2,
        )


class Frames(ZoomedScene):
    """What Python changes on each frame, with pictures, dots and an inset."""

    def construct(self):
        clock = ValueTracker(0)
        dot = Dot(2 * RIGHT, radius=0.3).add_updater(lambda m, dt: m.rotate(2 * dt, about_point=ORIGIN))
        dot.add_updater(lambda m: m.set_color(interpolate_color(RED, BLUE, clock.get_value())))
        curve = always_redraw(lambda: FunctionGraph(lambda x: np.sin(x + 6 * clock.get_value()) - 2.5, [-6, 6, 0.5]))
        pixels = np.random.default_rng(1).integers(0, 256, (4, 4, 4), dtype=np.uint8)
        picture = ImageMobject(pixels).scale_to_fit_height(3).to_corner(UL)
        self.add(picture, PointCloudDot(radius=1, stroke_width=12, density=4), TracedPath(dot.get_center), dot, curve)
        self.zoomed_camera.frame.scale(5)
        self.activate_zooming()
        self.play(clock.animate.set_value(1), run_time=2)


class Space(ThreeDScene):
    """Meshes, lights and a lens."""

    def construct(self):
        floor = Mesh([[-4, -4, -1], [4, -4, -1], [4, 4, -1], [-4, 4, -1]], [[0, 1, 2], [0, 2, 3]], color=GREY_B)
        ball = set_material(Sphere(2 * LEFT, resolution=8).set_color(GOLD), metallic=0.5, roughness=0.4)
        self.set_camera_orientation(phi=1.1)
        self.camera.set_fog(start=2, end=12)
        self.add(floor, ball, Cube(fill_opacity=0.4).shift(RIGHT), SunLight(shadows=True), AmbientLight())
        self.add_fixed_in_frame_mobjects(Square(1).to_corner(UL))
        self.add_fixed_orientation_mobjects(Triangle().shift(2 * OUT))
        self.move_camera(theta=-0.5, run_time=2)


class Notes(Scene):
    """Sections, captions, parameters and sound."""

    size = Number(3, min=1, max=4)

    def construct(self):
        with tempfile.TemporaryDirectory() as folder:
            with wave.open(beep := str(Path(folder, "beep.wav")), "wb") as out:
                out.setparams((1, 2, 8000, 0, "NONE", ""))
                out.writeframes((9000 * np.sin(np.arange(800) / 2)).astype("<i2").tobytes())
            self.add(Square(self.size)).wait(0.5)
            self.next_section("Second")
            self.add_sound(beep, gain=-6)
        self.add_subcaption("A caption", duration=1)
        self.add(Circle(2)).wait(1.5)
