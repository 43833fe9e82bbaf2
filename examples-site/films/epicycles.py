"""Epicycles: three circles, each riding on the last, draw a five-pointed star."""

from manim import *

# Each circle's radius, and its turns while the first makes one.
WHEELS = [(1.9, 1), (1.05, 6), (0.5, -14)]


def joints(turn):
    arms = [radius * np.exp(1j * (TAU * speed * turn + PI / 2)) for radius, speed in WHEELS]
    return [complex_to_R3(z) for z in np.cumsum([0, *arms])]


class Epicycles(Scene):
    def construct(self):
        self.camera.background_color = "#10131a"
        turn = ValueTracker(0)
        star = VMobject(stroke_width=5).set_points_smoothly([joints(t)[-1] for t in np.linspace(0, 1, 400)])
        star.set_stroke([TEAL, BLUE, PINK, GOLD])

        def machine():
            places = joints(turn.get_value())
            rims = [Circle(r, color=GREY_B, stroke_width=1.5).move_to(p) for (r, _), p in zip(WHEELS, places)]
            arms = VMobject(stroke_width=2.5).set_points_as_corners(places)
            return VGroup(*rims, arms, Dot(places[-1], color=YELLOW))

        wheels = always_redraw(machine)
        self.add(wheels)
        self.play(Create(star), turn.animate.set_value(1), run_time=10, rate_func=linear)
        wheels.clear_updaters()
        self.play(FadeOut(wheels), star.animate.set_fill(BLUE_E, opacity=0.35))
        self.wait(1.5)
