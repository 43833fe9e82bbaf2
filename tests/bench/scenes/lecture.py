"""2D, 5 minutes: thirty slides of a heading, a formula and a plot. Mostly, nothing moves."""

from manim import *

SCALE = 1


class Lecture(Scene):
    def construct(self):
        for slide in range(30 * SCALE):
            order = slide % 30 + 1
            heading = Text(f"Harmonic {slide + 1}", font_size=40).to_edge(UP)
            formula = MathTex(rf"y = \frac{{\sin({order}x)}}{{\sqrt{{{order}}}}}").next_to(heading, DOWN)
            axes = Axes(x_range=[0, 6, 1], y_range=[-1, 1, 0.5], x_length=10, y_length=3.5).to_edge(DOWN)
            curve = axes.plot(lambda x, n=order: np.sin(n * x) / np.sqrt(n), x_range=[0, 6, 0.02], color=TEAL)
            self.play(Write(heading), FadeIn(formula, axes))
            self.play(Create(curve), run_time=2)
            self.wait(6)
            self.play(FadeOut(heading, formula, axes, curve))
