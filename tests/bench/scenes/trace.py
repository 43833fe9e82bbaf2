"""2D, 30 s: a pen draws a harmonograph, and its path grows every frame."""

from manim import *

SCALE = 1


class Trace(Scene):
    def construct(self):
        clock = ValueTracker(0)

        def place():
            t = clock.get_value()
            return [4 * np.sin(2.01 * t) + 2 * np.sin(3 * t), 2.4 * np.cos(3.02 * t) + 1.2 * np.sin(2 * t), 0]

        pen = Dot(place(), color=YELLOW).add_updater(lambda dot: dot.move_to(place()))
        self.add(TracedPath(pen.get_center, stroke_color=PINK, stroke_width=2), pen)
        self.play(clock.animate.set_value(45 * SCALE), run_time=30 * SCALE, rate_func=linear)
