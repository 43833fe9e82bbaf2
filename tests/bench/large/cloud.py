"""3D, 2 s: a million points under a circling camera."""

from manim import *


class Cloud(ThreeDScene):
    def construct(self):
        points = np.random.default_rng(0).normal(scale=1.5, size=(1_000_000, 3))
        colors = np.column_stack([np.clip(0.5 + points / 5, 0, 1), np.ones(len(points))])
        self.set_camera_orientation(phi=55 * DEGREES, theta=-50 * DEGREES)
        self.add(PMobject(stroke_width=1.5).add_points(points, rgbas=colors))
        self.begin_ambient_camera_rotation(rate=0.3)
        self.wait(2)
