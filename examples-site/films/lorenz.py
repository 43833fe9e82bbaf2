"""Lorenz attractor: five paths start a hair apart and end on different wings. Drag to look around."""

from manim import *

COLORS = ["#4cc9f0", "#4895ef", "#b388ff", "#f72585", "#ffd166"]


def velocity(x, y, z):
    return np.array([10 * (y - x), x * (28 - z) - y, x * y - 8 / 3 * z])


def paths(steps=1300, dt=0.012):
    states = [np.array([[-6 + 0.03 * k, -8, 22] for k in range(len(COLORS))]).T]
    for _ in range(steps):
        now = states[-1]
        states.append(now + dt * velocity(*(now + dt / 2 * velocity(*now))))
    return 0.15 * (np.transpose(states, (2, 0, 1)) - [0, 0, 25])


class Lorenz(ThreeDScene):
    def construct(self):
        self.camera.background_color = "#0a0c14"
        self.set_camera_orientation(phi=78 * DEGREES, theta=-100 * DEGREES)
        curves = [
            VMobject(color=color, stroke_width=1.8, stroke_opacity=0.85).set_points_smoothly(path[::2])
            for path, color in zip(paths(), COLORS)
        ]
        drawing = [Create(curve, rate_func=linear) for curve in curves]
        self.move_camera(theta=-45 * DEGREES, added_anims=drawing, run_time=11)
        self.move_camera(phi=60 * DEGREES, theta=135 * DEGREES, run_time=4)
