"""Platonic solids: all five turn under one sun, and cast their shadows. Drag to look around."""

from manim import *

from manimgx.three_d import AmbientLight, Mesh, SunLight

GROUND = -1.3


def solid(kind, color):
    """A polyhedron's faces as one mesh, each cut into a fan of triangles."""
    shape = kind()
    corners = np.array(shape.vertex_coords, float)
    fans = [[face[0], a, b] for face in shape.faces_list for a, b in zip(face[1:], face[2:])]
    return Mesh(1.2 * corners / np.linalg.norm(corners[0]), fans, color=color, smooth=False)


def cube():
    corners = [[x, y, z] for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]
    return Polyhedron(corners, [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]])


class Solids(ThreeDScene):
    def construct(self):
        self.camera.background_color = "#10131a"
        self.set_camera_orientation(phi=62 * DEGREES, theta=-90 * DEGREES, frame_center=1.1 * IN)
        rim = [rotate_vector(5.4 * RIGHT, angle) + GROUND * OUT for angle in np.linspace(0, TAU, 97)[:-1]]
        table = Mesh(rim, [[0, k, k + 1] for k in range(1, 95)], color="#55607a")
        kinds = [Tetrahedron, cube, Octahedron, Dodecahedron, Icosahedron]
        solids = [solid(kind, color) for kind, color in zip(kinds, [RED, GOLD, GREEN, BLUE, PURPLE_B])]
        for k, each in enumerate(solids):
            each.shift(rotate_vector(3.3 * DOWN, k * TAU / 5))

        self.add(table, SunLight(shadows=True), AmbientLight())
        self.play(LaggedStart(*map(GrowFromCenter, solids), lag_ratio=0.2), run_time=2)
        turns = [Rotate(each, TAU, axis=OUT + 0.5 * RIGHT) for each in solids]
        self.move_camera(theta=90 * DEGREES, added_anims=turns, run_time=10)
