"""2D, 4 s: stream lines flow through a field of vortices."""

from manim import *

SCALE = 1


class Streams(Scene):
    def construct(self):
        spacing = 0.5 / np.sqrt(SCALE)
        lines = StreamLines(
            lambda p: np.sin(p[1]) * RIGHT + np.cos(p[0]) * UP,
            x_range=[-7, 7, spacing],
            y_range=[-4, 4, spacing],
            stroke_width=2,
            max_anchors_per_line=30,
        )
        self.add(lines)
        lines.start_animation(warm_up=False, flow_speed=1.5)
        self.wait(4)
