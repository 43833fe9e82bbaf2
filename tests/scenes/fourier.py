"""A square wave, built from circles."""

from manim import *


class Fourier(Scene):
    def construct(self):
        time, origin = ValueTracker(0), 4.5 * LEFT + 0.5 * DOWN
        series = MathTex(r"f(t) = \frac{4}{\pi}\sum_{k\ \text{odd}} \frac{\sin kt}{k}").to_edge(UP)
        axes = Axes([0, 2 * TAU, PI], [-1.5, 1.5, 1], x_length=7.5, y_length=3, tips=False).shift(
            2.7 * RIGHT + DOWN / 2
        )
        ticks = {PI: r"\pi", TAU: r"2\pi", 3 * PI: r"3\pi"}
        axes.x_axis.add_labels({x: MathTex(text) for x, text in ticks.items()})
        square = axes.plot(
            lambda t: np.sign(np.sin(t)), [0.01, 2 * TAU - 0.01], discontinuities=list(ticks), dt=0.01, color=GREY
        )
        self.play(Write(series), Create(axes), run_time=3)
        self.play(Create(square), run_time=2)
        for terms, colour in ((1, RED), (2, ORANGE), (4, YELLOW), (9, GREEN)):
            self.show_sum(time, origin, axes, range(1, 2 * terms, 2), colour)
        note = Text("The overshoot never goes away", font_size=30, slant=ITALIC).to_edge(DOWN)
        arrow = CurvedArrow(note.get_right() + 0.2 * RIGHT, axes.c2p(2 * TAU - 0.2, -1.3), color=PINK)
        self.play(Write(note), Create(arrow), run_time=2)
        self.wait(5)

    def show_sum(self, time, origin, axes, harmonics, colour):
        def joints(t):
            arms = [4 / PI / k * np.array([np.cos(k * t), np.sin(k * t), 0]) for k in harmonics]
            return origin + np.cumsum([ORIGIN, *arms], axis=0)

        def machine():
            points = joints(time.get_value())
            parts = VGroup()
            for start, end in zip(points, points[1:]):
                parts += Circle(np.linalg.norm(end - start), color=BLUE, stroke_width=1.5).move_to(start)
                parts += Arrow(start, end, buff=0, stroke_width=3, max_tip_length_to_length_ratio=0.2)
            return parts

        def pen():
            return axes.c2p(time.get_value(), joints(time.get_value())[-1][1] - origin[1])

        time.set_value(0)
        circles = always_redraw(machine)
        link = always_redraw(lambda: DashedLine(joints(time.get_value())[-1], pen(), stroke_width=1.5, dash_length=0.1))
        caption = Tex(f"{len(harmonics)} term" + "s" * (len(harmonics) > 1), color=colour).to_corner(UL)
        self.play(FadeIn(circles), FadeIn(caption, shift=RIGHT))
        self.add(link, trail := TracedPath(pen, stroke_color=colour, stroke_width=3))
        self.play(time.animate.set_value(2 * TAU), run_time=9, rate_func=linear)
        for mobject in (circles, link, trail):
            mobject.clear_updaters()
        self.wait()
        self.play(FadeOut(circles, link, caption), trail.animate.set_stroke(opacity=0.3, width=1))
