"""The scenes that the takes beside this file were recorded from. Between them they use all of the format.

The takes and their pictures are never made again: every release must still open them as they are. A new version of
the format adds a folder of its own. `Changes.take` was then given a chunk and a note, both of unknown kinds.
"""

import base64
import json
import tempfile
import wave
from pathlib import Path

from manim import *

from manimgx.parameters import Number
from manimgx.three_d import AmbientLight, Mesh, Model, PointLight, SpotLight, SunLight, set_material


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


class Solids(ThreeDScene):
    """Textures, colours by vertex and by face, shared normals, lamps, flat tones, and an anchor at a point."""

    def construct(self):
        corners, faces = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 1]]) * 1.3, [[0, 1, 2], [0, 2, 3]]
        pixels = np.random.default_rng(2).integers(60, 256, (3, 3, 3), dtype=np.uint8)
        meshes = Group(
            Mesh(corners, faces, texture=pixels, uvs=[[0, 1], [1, 1], [1, 0], [0, 0]]),
            Mesh(corners, faces, vertex_colors=[RED, GREEN, BLUE, YELLOW]),
            Mesh(corners, faces, face_colors=[PINK, TEAL], smooth=False),
            set_material(Sphere(radius=1.3, resolution=6).set_color(ORANGE), toon=3, glow=0.2),
            _roof(corners[np.ravel(faces)]),
        ).arrange_in_grid(2, buff=0.6)
        lamp = PointLight((3, -2, 3), YELLOW, reach=6)
        self.set_camera_orientation(phi=0.6)
        self.add(meshes, lamp, SpotLight((-3, 1, 5), angle=0.6), AmbientLight(intensity=0.3))
        self.add_fixed_orientation_mobjects(
            Star(fill_opacity=1).shift(4 * RIGHT + 2 * DOWN), use_static_center_func=True
        )
        self.play(lamp.animate.shift(6 * LEFT), Rotate(meshes[3], 1, RIGHT), run_time=2)


def _roof(vertices):
    """A model whose triangles share no vertex, but whose equal normals join them."""
    data = np.array([vertices, [OUT] * len(vertices)], "<f4").tobytes()
    accessor = {"bufferView": 0, "componentType": 5126, "count": len(vertices), "type": "VEC3"}
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}}]}],
        "accessors": [accessor, {**accessor, "byteOffset": len(data) // 2}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"byteLength": len(data), "uri": f"data:;base64,{base64.b64encode(data).decode()}"}],
    }
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "roof.gltf")).write_text(json.dumps(document))
        return Model(file, size=2.6)


class Changes(Scene):
    """Tweens that Python watches, a blend that it makes, and a cast that changes places."""

    def construct(self):
        pixels = np.random.default_rng(3).integers(0, 256, (3, 3, 3), dtype=np.uint8)
        for place, kind in [(UL, "nearest"), (UR, "linear")]:
            picture = ImageMobject(pixels).scale_to_fit_height(2.5).to_corner(place)
            self.add(picture.set_resampling_algorithm(RESAMPLING_ALGORITHMS[kind]))
        zigzag = VMobject(stroke_width=60, joint_type=LineJointType.ROUND, cap_style=CapStyleType.SQUARE)
        zigzag.set_points_as_corners([[-6, -3, 0], [-5, -1, 0], [-4, -3, 0]])
        clock, square, disc = ValueTracker(0), Square(color=RED, fill_opacity=1), Circle(color=BLUE, fill_opacity=1)
        arrow = (
            Triangle(fill_opacity=1).shift(5 * RIGHT + 2 * DOWN).add_updater(lambda m, dt: m.rotate(dt).scale(0.997))
        )
        blend, ends = VMobject(), [Square(), Circle(color=YELLOW, fill_opacity=1)]
        ends[0].align_data(ends[1])
        blend.add_updater(lambda m: m.interpolate(*ends, clock.get_value()).shift(2.5 * DOWN))
        self.add(arrow, blend, square, disc.shift(UR))
        self.play(clock.animate.set_value(0.5), Create(zigzag), Transform(square, Star(color=GREEN, fill_opacity=1)))
        self.bring_to_front(square)
        self.add(Circle(color=PINK).pointwise_become_partial(Circle(2), 0.1, 0.7))
        self.play(clock.animate.set_value(1), disc.animate.shift(LEFT), zigzag.animate.set_color(GOLD))


class Keys(Scene):
    """Enough weight for more key moments than the first."""

    def construct(self):
        clock, line = ValueTracker(0), np.linspace([-6, -2, 0], [6, -2, 0], 16_385)
        cloud = PMobject(stroke_width=20).add_points(line[:9000])
        cloud.add_updater(lambda m: m.reset_points().add_points(line[: 9000 + int(7000 * clock.get_value())]))
        self.add(cloud, Circle().shift(3 * LEFT), Square().add_updater(lambda m, dt: m.rotate(dt).shift(dt * UR)))
        self.play(clock.animate.set_value(1), run_time=2)


class Windows(Scene):
    """Animations that lag one another under one easing, and a stroke that Python widens."""

    def construct(self):
        squares = (
            VGroup(*(Square(color=color, fill_opacity=1) for color in (RED, GREEN, BLUE))).arrange().shift(2 * DOWN)
        )
        self.play(LaggedStart(*(s.animate.shift(4 * UP) for s in squares), lag_ratio=0.4, rate_func=smooth, run_time=2))
        self.play(UpdateFromAlphaFunc(squares, lambda m, t: m.set_stroke(WHITE, 60 * t)), run_time=0.5)


class Along(Scene):
    """A motion along a path."""

    def construct(self):
        path = Arc(3, angle=4)
        self.add(path).play(MoveAlongPath(Square(1.5, color=GOLD, fill_opacity=1), path), run_time=2)


class Flows(Scene):
    """Sliding stretches with colours along them, a trail in sequels, and photographs."""

    def construct(self):
        y, x = np.mgrid[0:40, 0:48]
        shades = np.stack([128 + 120 * np.sin((x * y) / 300 + phase) for phase in range(4)], axis=-1)
        grain = np.random.default_rng(1).normal(0, 3, (40, 48, 1)) + 90 * (x > y)[..., None]
        photographs = [np.vstack([shades, shades[:8]]), shades[..., :3] / 2 + grain]
        self.add(Group(*(ImageMobject(each, 100) for each in photographs)).arrange(DOWN).to_edge(LEFT))
        ranges = {"x_range": [-1, 1, 1], "y_range": [1, 2, 1]}
        lines = StreamLines(lambda p: (-p[1], p[0] / 2, 0), **ranges, stroke_width=20)
        pen = TracedPath(lambda: rotate_vector(RIGHT, 9 * self.time) + (5, self.time - 3, 0), 30, stroke_opacity=0.5)
        self.add(lines.start_animation(warm_up=False), pen).wait(6)


class Failed(Scene):
    """A scene that raises."""

    def construct(self):
        self.play(FadeIn(Square()))
        raise ValueError("on purpose")
