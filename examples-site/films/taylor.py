"""Taylor series: with each new term, a polynomial holds on to the sine for longer."""

from math import factorial

from manim import *

COLORS = [RED, ORANGE, GOLD, GREEN, TEAL, PURPLE_A]


def polynomial(terms):
    return lambda x: sum((-1) ** k * x ** (2 * k + 1) / factorial(2 * k + 1) for k in range(terms))


class Taylor(Scene):
    def construct(self):
        self.camera.background_color = "#10131a"
        axes = Axes((-7, 7), (-2, 2), 13, 4.6, tips=False, axis_config={"color": GREY_C}).shift(0.9 * DOWN)
        terms = [rf"{'+-'[k % 2]} \frac{{x^{{{2 * k + 1}}}}}{{{2 * k + 1}!}}" for k in range(1, len(COLORS))]
        series = MathTex(r"\sin x \approx", "x", *terms, font_size=56).to_edge(UP, buff=0.6)

        def graph(count):
            f = polynomial(count)
            reach = next(x for x in np.arange(0, 7, 0.01) if abs(f(x)) > 2)
            return axes.plot(f, (-reach, reach, reach / 40), color=COLORS[count - 1], stroke_width=6)

        self.play(Create(axes), Create(axes.plot(np.sin, color=BLUE_B)), Write(series[0]), run_time=1.5)
        curve = graph(1)
        self.play(Create(curve), Write(series[1].set_color(COLORS[0])))
        for count in range(2, len(COLORS) + 1):
            self.add(curve.copy().set_stroke(width=2, opacity=0.4))
            term = series[count].set_color(COLORS[count - 1])
            self.play(Transform(curve, graph(count)), FadeIn(term, shift=0.4 * LEFT), run_time=1.3)
            self.wait(0.3)
        self.wait(2.5)
