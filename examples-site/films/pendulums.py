"""Pendulum wave: each bob swings once more than its neighbour, so they part, weave and meet again."""

from manim import *

COUNT, SECONDS = 28, 20


class Pendulums(Scene):
    def construct(self):
        self.camera.background_color = "#0d1117"
        clock, pivot = ValueTracker(0), 3.6 * UP
        lengths = np.linspace(7, 2.2, COUNT)
        colors = color_gradient([BLUE, TEAL, YELLOW, RED, PINK], COUNT)
        pendulums = VGroup()
        for length, color in zip(lengths, colors):
            bob = Dot(pivot + length * DOWN, 0.13, color=color)
            halo = Dot(bob.get_center(), 0.24, color=color, fill_opacity=0.18)
            thread = Line(pivot, bob.get_center(), color=color, stroke_width=1.5, stroke_opacity=0.45)
            pendulums.add(VGroup(thread, halo, bob))

        def swing(group):
            for k, (thread, halo, bob) in enumerate(group):
                angle = 0.85 * np.cos(TAU * (5 + k) * clock.get_value())
                place = pivot + rotate_vector(lengths[k] * DOWN, angle)
                thread.set_points_as_corners([pivot, place])
                halo.move_to(bob.move_to(place))

        self.add(pendulums.add_updater(swing, call_updater=True), Dot(pivot, color=GREY_A))
        self.play(clock.animate.set_value(1), run_time=SECONDS, rate_func=linear)
