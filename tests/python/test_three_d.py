"""3D scenes, surfaces and solids. The expected figures were read off Manim CE 0.22."""

import math

import numpy as np
import pytest
from filming import centre_of_ink, colour_at, frames_of, take_of

from manimgx import *
from manimgx._engine import space
from manimgx.three_d import AmbientLight, Mesh, PointLight, SunLight, set_material


def film(construct, **options):
    return frames_of(construct, ThreeDScene, **options)


def near(found, expected, within=1e-3):
    return np.allclose(found, expected, atol=within)


def test_the_camera_projects_as_manims_does():
    camera = ThreeDCamera(phi=1, theta=0.3, gamma=0.2, zoom=1.5, focal_distance=10, frame_center=(1, 2, 3))
    assert near(camera.project_points([[0, 0, 0], [4, 1, 2]]), [[-1.448, -2.2939, -2.9221], [-2.4389, -4.5691, 1.6227]])


def test_the_picture_agrees_with_the_projection_as_the_camera_moves():
    seen = []

    def construct(scene):
        dot = Dot3D([2, 1, 1], radius=0.2)
        scene.camera.should_apply_shading = False
        scene.add(dot).move_camera(phi=1, theta=0.4, gamma=0.3, zoom=1.3, frame_center=[1, 0, 0])
        seen.append(scene.camera.project_point(dot.get_center())[:2])

    frames = film(construct)
    assert near(centre_of_ink(frames[-1]), seen[0], 0.02)
    assert len({tuple(centre_of_ink(frame).round(2)) for frame in frames}) >= 9


def test_ambient_rotation_and_sway():
    def construct(scene):
        scene.begin_ambient_camera_rotation(0.5)
        scene.wait(2)
        scene.stop_ambient_camera_rotation()
        scene.wait()
        assert scene.camera.get_theta() == pytest.approx(1 - PI / 2)
        scene.begin_3dillusion_camera_rotation(2, origin_phi=1, origin_theta=0.5)
        scene.wait(0.5)
        assert near([scene.camera.get_phi(), scene.camera.get_theta()], [0.95403, 0.66829])

    take_of(construct, ThreeDScene)


def test_a_rod_passes_through_a_wall():
    def construct(scene):
        scene.add(Square(4, stroke_width=0).set_fill("#0000FF", 1))
        scene.add(Line([-3, 0, -1], [3, 0, 1], color="#FF0000", stroke_width=20))

    frame = film(construct)[-1]
    assert (colour_at(frame, -1, 0), colour_at(frame, 1, 0)) == ((0, 0, 255), (255, 0, 0))


def test_a_title_fixed_in_the_frame_stays_put_as_its_members_change():
    def construct(scene):
        title = always_redraw(lambda: VGroup(*(Dot([3, 2, 0]) for _ in range(1 + int(4 * scene.time)))))
        scene.add_fixed_in_frame_mobjects(title)
        scene.move_camera(phi=1.2, theta=1, frame_center=[2, 2, 2])

    assert all(near(centre_of_ink(frame), [3, 2], 0.02) for frame in film(construct))


def test_a_label_faces_the_camera_while_it_moves():
    def construct(scene):
        label = Square(1, stroke_width=0, fill_opacity=1)
        scene.set_camera_orientation(phi=PI / 2, theta=-PI / 2)
        scene.add_fixed_orientation_mobjects(label)
        scene.play(label.animate.shift(2 * OUT))

    frames = film(construct)
    assert all(near(frame[..., 0].sum() / 255, 18 * 18, 1) for frame in frames)
    assert near(centre_of_ink(frames[-1]), [0, 2], 0.02)


def test_a_surface_is_one_mesh_until_its_faces_are_asked_for():
    surface = Surface(lambda u, v: [u, v, u * u], resolution=(2, 3)).set_opacity(0.5).shift(UP)
    assert (len(surface), space.face_count(surface), len(surface.copy().get_family())) == (6, 6, 1)
    face = surface[1]
    assert (len(surface), space.face_count(surface), face.u_index, face.v_index) == (6, 0, 0, 1)
    assert near(face.points[:4], [[0, 4 / 3, 0], [1 / 6, 4 / 3, 0], [1 / 3, 4 / 3, 1 / 12], [0.5, 4 / 3, 0.25]])
    assert [each.get_fill_color() for each in surface] == [BLUE_D, BLUE_E] * 3
    assert (face.get_fill_opacity(), face.shade_in_3d, len(Sphere().submobjects)) == (0.5, True, 288)


def test_ordinary_use_keeps_a_surface_whole():
    def construct(scene):
        ball = Sphere().match_style(Cube()).fade(0.2).fade_to(RED, 0.5).set_color_by_gradient(RED, BLUE)
        ball.add(Dot()).remove(Dot()).add_to_back(Dot()).set_z_index(1).save_state().apply_function(lambda p: 2 * p)
        group = VGroup(ball, Square()).arrange().set_color(GREEN)
        steps = [Create, FadeOut, FadeIn, GrowFromCenter, Indicate, Rotate, Restore, Wiggle, Circumscribe, Uncreate]
        for step in steps:
            scene.play(step(ball), run_time=0.1)
        scene.play(group.animate.shift(UP), run_time=0.1)
        assert (space.face_count(ball), repr(ball) != "") == (288, True)

    take_of(construct, ThreeDScene)


@pytest.mark.parametrize(
    "ask",
    [
        lambda surface: surface.submobjects,
        lambda surface: surface.family_members_with_points(),
        lambda surface: surface.shuffle(),
        lambda surface: surface.arrange(),
        lambda surface: surface + Dot(),
        lambda surface: ShowIncreasingSubsets(surface),
        list,
    ],
)
def test_whatever_deals_in_a_surfaces_parts_gets_its_faces(ask):
    surface = Sphere(resolution=(3, 2))
    ask(surface)
    assert len(surface.get_family()) == 7


def test_dots_and_lines_of_any_size_share_their_shapes():
    def size(count):
        solids = [(Dot3D(radius=0.1 + n / 99), Line3D(ORIGIN, [n + 1, 1, 1], n / 99 + 0.1)) for n in range(count)]
        return len(take_of(lambda scene: scene.add(VGroup(*solids)), ThreeDScene))

    assert size(21) - size(1) < 20 * 400


def test_a_solid_follows_the_function_that_a_subclass_gives_it():
    class Egg(Sphere):
        def func(self, u, v):
            return super().func(u, v) * np.array([1, 1, 2]) if np.ndim(u) == 0 else None

    assert near((Egg(radius=2).width, Egg(radius=2).depth), (4, 8))


def test_taking_a_surface_apart_barely_changes_its_picture():
    def construct(scene):
        torus = Torus(2, 0.8)
        scene.set_camera_orientation(phi=1, theta=0.5)
        scene.add(torus).wait(0.1)
        torus.split()

    first, last = film(construct, size=(640, 360))
    assert 0 < np.abs(first - last).mean() < 1.5


@pytest.mark.parametrize(
    "height",
    [
        lambda u, v: np.sin(u) * v,
        lambda u, v: math.sin(u) * v,
        lambda u, v: u if u > v else 0,
        lambda u, v: np.linalg.norm([u, v]),
        lambda u, v: np.max([u, v]),
    ],
)
def test_a_function_gives_the_same_surface_whether_or_not_it_takes_arrays(height):
    points = Surface(lambda u, v: (u, v, height(u, v)), resolution=5).points
    assert near(points[:, 2], [height(u, v) for u, v, _ in points], 1e-12)


def test_a_surface_has_holes_where_its_function_is_not_finite():
    def construct(scene):
        dome = Surface(lambda u, v: [u, v, np.sqrt(4 - u * u - v * v)], (-3, 3), (-3, 3))
        scene.play(FadeIn(dome, shift=UP))

    frame = film(construct)[-1]
    assert sum(colour_at(frame, 0.1, 0.1)) > 100
    assert colour_at(frame, 2.5, 2.5) == (0, 0, 0)


@pytest.mark.parametrize("taken_apart", [False, True])
def test_colour_by_value(taken_apart):
    axes = ThreeDAxes()
    surface = axes.plot_surface(lambda x, y: x, (-2, 2), (0, 1), resolution=(8, 1))
    if taken_apart:
        surface.split()
    surface.set_fill_by_value(axes, [(RED, -1), (BLUE, 1)])
    assert near([surface[index].get_fill_color().to_rgb() for index in (0, 7)], [RED.to_rgb(), BLUE.to_rgb()])
    assert near(surface[3].get_stroke_color().to_rgb(), interpolate_color(RED, BLUE, 0.5).to_rgb(), 0.02)


@pytest.mark.parametrize(
    ("start", "end"), [(Sphere, Torus), (Sphere, Cube), (Cube, Cylinder), (Sphere, lambda: Sphere(radius=2))]
)
def test_a_transform_ends_looking_like_its_target(start, end):
    def construct(scene):
        scene.set_camera_orientation(phi=1, theta=0.5)
        scene.play(Transform(start(), end()), run_time=0.2)
        scene.wait(0.1)
        scene.clear().add(end())

    *_, turned, made = film(construct)
    assert np.abs(turned - made).mean() < 2.5


def test_a_surface_that_is_rebuilt_is_stored_as_its_changes():
    def construct(scene):
        phase = ValueTracker()

        def sheet():
            return Surface(lambda u, v: [u, v, np.cos(u * v + phase.get_value())], (-3, 3), (-3, 3), 48)

        scene.add(always_redraw(sheet)).play(phase.animate.set_value(3))

    assert len(take_of(construct, ThreeDScene)) < 200_000


def test_creating_a_solid_gives_each_face_and_each_end_a_turn():
    def construct(scene):
        scene.set_camera_orientation(phi=PI / 2, focal_distance=1e6)
        scene.play(Create(Cylinder(height=4, resolution=(8, 6))))

    heights = [frame.any(axis=(1, 2)).sum() / 18 for frame in film(construct)[[2, 5, 8]]]
    assert near(heights, [1, 2.5, 3.5], 0.15)


def test_a_lines_stroke_widens_it():
    assert near([Line3D(stroke_width=width).height for width in (0, 4)], [0.04, 0.08])


def test_solids_lie_where_manims_do():
    assert near(Cylinder(direction=[1, 1, 1])[0].points[[0, 8]], [[-0.169, -0.169, -1.394], [-0.318, 0.048, -1.318]])
    assert near(Cone(height=2, direction=[1, 1, 0]).get_start(), [-1.414, -1.414, 0])
    assert near(Torus()[0].points[8], [1.965, 0.526, -0.259])
    assert near(Sphere()[0].points[8], [0.25, 0.067, -0.966])
    assert (len(Cone()), len(Cylinder()), len(Line3D()), len(Arrow3D())) == (1026, 578, 50, 52)
    assert near((Prism().width, Prism().height, Prism().depth), (3, 2, 1))
    line = Line3D(ORIGIN, [1, 2, 3])
    assert near(Line3D.perpendicular_to(line, [1, 0, 0], 2).get_start(), [0.0364, 0.1482, 0.2224])
    assert near(Line3D.parallel_to(line, [1, 0, 0], 2).get_start(), [1.2673, 0.5345, 0.8018])
    assert near(line.shift(UP).get_end(), [1, 3, 3])
    assert near(Arrow3D(ORIGIN, [1, 2, 3]).get_end(), [1, 2, 3])


@pytest.mark.parametrize(("kind", "faces"), [(Tetrahedron, 4), (Octahedron, 8), (Icosahedron, 20), (Dodecahedron, 12)])
def test_regular_solids_have_equal_edges(kind, faces):
    solid = kind(edge_length=2)
    assert len(solid.faces) == faces
    assert near([np.linalg.norm(solid.layout[a] - solid.layout[b]) for a, b in solid.edges], 2)
    solid.graph[0].move_to([5, 5, 5])
    assert near(solid.update().faces.get_corner(UR + OUT), [5, 5, 5])


def test_a_hull_holds_its_points():
    cloud = np.random.default_rng(1).normal(size=(60, 3))
    hull = ConvexHull3D(*cloud)
    assert len(hull.faces) == 2 * len(hull.vertex_coords) - 4
    assert all(((cloud - a) @ np.cross(b - a, c - a)).max() < 1e-9 for a, b, c in hull.face_coords)
    assert len(ConvexHull3D(*np.indices((3, 3, 3)).reshape(3, -1).T).faces) >= 12


def test_axes_in_three_dimensions():
    axes = ThreeDAxes(x_range=[1, 5], y_range=[-1, 3], z_range=[1, 4], z_normal=RIGHT)
    assert near(axes.c2p(2, 2, 2), [-2.625, 2.625, 2.1667])
    assert near(axes.p2c(axes.c2p(2, 1, 3)), [2, 1, 3])
    labels = ThreeDAxes().get_axis_labels(*(Rectangle(width=0.6, height=0.2) for _ in range(3)))
    assert near([label.get_center() for label in labels], [[5.65, 0.375, 0], [0.575, 3.65, 0], [0.4, 0, 3.25]])


QUAD = [[-3, -3, 0], [3, -3, 0], [3, 3, 0], [-3, 3, 0]], [[0, 1, 2], [0, 2, 3]]


def test_a_mesh_shows_its_colours_or_its_texture():
    def construct(scene):
        scene.camera.should_apply_shading = False
        scene.add(Mesh(*QUAD, face_colors=[PURE_RED, PURE_BLUE], smooth=False)).wait(0.1)
        pixels = np.array([[[0, 255, 0]], [[255, 255, 0]]], np.uint8)
        scene.add(Mesh(*QUAD, texture=pixels, uvs=[[0, 1], [1, 1], [1, 0], [0, 0]]))

    plain, textured = film(construct)
    assert (colour_at(plain, 2, -2), colour_at(plain, -2, 2)) == ((255, 0, 0), (0, 0, 255))
    assert (colour_at(textured, 0, 2), colour_at(textured, 0, -2)) == ((0, 255, 0), (255, 255, 0))


def test_lights_are_animated_as_mobjects_and_cast_shadows():
    def construct(scene):
        sun = SunLight([1, 0, -1], intensity=0, shadows=True)
        scene.add(set_material(Mesh(*QUAD, color=GREY), toon=1), Sphere(2 * OUT, 0.5), AmbientLight(intensity=0.25))
        scene.play(sun.animate.set_intensity(0.75))

    frames = film(construct)
    assert near([colour_at(frame, -2, 0)[0] for frame in frames[[0, 5, -1]]], [68, 107.5, 136], 1)
    assert near(colour_at(frames[-1], 2, 0)[0], 68, 1)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Surface(lambda u, v: [u, v]), "three coordinates"),
        (lambda: Surface(lambda u, v: [u, v, 0], resolution=0), "resolution"),
        (lambda: Surface(lambda u, v: [u, v, 0], resolution=50_000), "at most"),
        (lambda: Mesh(QUAD[0], [[0, 1, 4]]), "from 0 to 3"),
        (lambda: Mesh(*QUAD, vertex_colors=[RED]), "needs 4"),
        (lambda: Mesh(*QUAD, texture=np.zeros((2, 2, 3), np.uint8)), "uvs"),
        (lambda: ConvexHull3D(*QUAD[0]), "one plane"),
        (lambda: PointLight(intensity=-1), "intensity"),
        (lambda: take_of(lambda scene: scene.set_camera_orientation(focal_distance=0), ThreeDScene), "focal_distance"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
