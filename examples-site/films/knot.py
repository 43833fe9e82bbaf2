"""Trefoil: a ring ties itself into the simplest knot. Drag to look around."""

from manim import *


def ring(t):
    return 2.4 * np.array([np.cos(t), np.sin(t), 0 * t])


def trefoil(t):
    return np.array([np.cos(t) + 2 * np.cos(2 * t), np.sin(t) - 2 * np.sin(2 * t), 1.1 * np.sin(3 * t)])


def tube(path):
    def skin(u, v):
        ahead = path(u + 1e-4) - path(u)
        side = np.array([ahead[1], -ahead[0], 0 * u])
        above = np.cross(side, ahead, axis=0)
        side, above = (each / np.linalg.norm(each, axis=0) for each in (side, above))
        return path(u) + 0.45 * (np.cos(v) * side + np.sin(v) * above)

    surface = Surface(skin, (0, TAU), (0, TAU), resolution=(96, 16), stroke_width=0)
    return surface.set_color_by_gradient(TEAL, BLUE, PURPLE_B, RED, GOLD, TEAL)


class Trefoil(ThreeDScene):
    def construct(self):
        self.camera.background_color = "#10131a"
        self.set_camera_orientation(phi=60 * DEGREES, theta=-90 * DEGREES)
        rope = tube(ring)
        self.play(Create(rope), run_time=2)
        self.move_camera(phi=35 * DEGREES, added_anims=[Transform(rope, tube(trefoil))], run_time=3)
        self.move_camera(phi=20 * DEGREES, theta=30 * DEGREES, run_time=4)
        self.move_camera(phi=70 * DEGREES, theta=120 * DEGREES, run_time=3)
