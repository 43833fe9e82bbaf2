"""3D, 10 s: a still 48 x 48 surface under a circling camera."""

from manim import *


class Orbit(ThreeDScene):
    def construct(self):
        axes = ThreeDAxes(x_range=[-4, 4], y_range=[-4, 4], z_range=[-2, 2], x_length=8, y_length=8, z_length=4)

        def height(x, y):
            return 1.4 * np.exp(-(x * x + y * y) / 8) * np.cos(1.5 * x) * np.cos(y)

        hills = Surface(
            lambda u, v: axes.c2p(u, v, height(u, v)), u_range=[-3.5, 3.5], v_range=[-3.5, 3.5], resolution=48
        )
        trail = ParametricFunction(
            lambda t: axes.c2p(
                t / 4 * np.cos(t), t / 4 * np.sin(t), height(t / 4 * np.cos(t), t / 4 * np.sin(t)) + 0.1
            ),
            t_range=[0, 12],
            color=YELLOW,
        )
        self.set_camera_orientation(phi=62 * DEGREES, theta=-40 * DEGREES)
        self.add(axes, hills)
        self.begin_ambient_camera_rotation(rate=0.35)
        self.play(Create(trail), run_time=6, rate_func=linear)
        self.wait(4)
