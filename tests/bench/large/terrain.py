"""3D, 2 s: a million triangles under a circling camera."""

from manim import *


class Terrain(ThreeDScene):
    def construct(self):
        def land(u, v):
            return np.array([u, v, np.sin(u) * np.cos(v) + 0.1 * np.sin(17 * u + 3 * v) * np.cos(13 * v)])

        self.set_camera_orientation(phi=55 * DEGREES, theta=-50 * DEGREES)
        self.add(Surface(land, u_range=[-4.5, 4.5], v_range=[-4.5, 4.5], resolution=708, stroke_width=0))
        self.begin_ambient_camera_rotation(rate=0.3)
        self.wait(2)
