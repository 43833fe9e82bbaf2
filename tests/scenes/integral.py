"""An integral as a limit of sums, and as an area that grows."""

from manim import *


class Integral(Scene):
    def construct(self):
        axes = Axes(
            x_range=[0, 5, 1], y_range=[0, 6, 2], x_length=8, y_length=4.5, axis_config={"include_numbers": True}
        ).to_corner(DL, buff=0.8)
        labels = axes.get_axis_labels("x", "y")

        def f(x):
            return 0.4 * (x - 2) ** 2 + 1.5 + 0.5 * np.sin(3 * x)

        curve = axes.plot(f, x_range=[0, 4.8], color=TEAL)
        name = axes.get_graph_label(curve, "f(x)", x_val=4.5, direction=UL)
        self.play(Create(axes), Write(labels), run_time=2)
        self.play(Create(curve), FadeIn(name), run_time=2)
        self.wait(2)
        ends = VGroup(*(axes.get_vertical_line(axes.i2gp(x, curve), color=YELLOW) for x in (1, 4)))
        self.play(Create(ends))
        total = MathTex(r"\sum_{i=1}^{n}", "f(x_i)", r"\,\Delta x").to_corner(UR)
        count = Variable(3, "n", var_type=Integer).next_to(total, DOWN, buff=0.6)
        bars = axes.get_riemann_rectangles(curve, [1, 4], dx=1, fill_opacity=0.7)
        self.play(FadeIn(bars, shift=0.3 * UP, lag_ratio=0.2), Write(total), FadeIn(count), run_time=2)
        for n in (6, 12, 24, 48):
            finer = axes.get_riemann_rectangles(curve, [1, 4], dx=3 / n, fill_opacity=0.7, stroke_width=0.5)
            self.play(Transform(bars, finer), count.tracker.animate.set_value(n), run_time=2)
            self.wait(1.5)
        limit = MathTex(r"\int_1^4", "f(x)", r"\,dx").move_to(total)
        area = axes.get_area(curve, [1, 4], color=BLUE, opacity=0.6)
        self.play(ReplacementTransform(total, limit), FadeOut(count), FadeTransform(bars, area), run_time=2)
        self.wait(4)

        end = ValueTracker(4)
        self.remove(area, ends)
        growing = always_redraw(lambda: axes.get_area(curve, [1, end.get_value()], color=BLUE, opacity=0.6))
        tip = always_redraw(lambda: Dot(axes.c2p(end.get_value(), f(end.get_value())), color=YELLOW))
        guides = always_redraw(lambda: axes.get_lines_to_point(tip.get_center()))
        value = DecimalNumber(0, num_decimal_places=3, include_sign=True).next_to(limit, DOWN, buff=0.6)

        def measure(number):
            xs = np.linspace(1, end.get_value(), 200)
            number.set_value(f(xs).mean() * (end.get_value() - 1))

        self.add(growing, tip, guides, value.add_updater(measure, call_updater=True))
        self.play(end.animate.set_value(1.2), run_time=4)
        self.play(end.animate.set_value(4.7), run_time=5, rate_func=there_and_back_with_pause)
        self.play(end.animate.set_value(3), run_time=3)
        slope = axes.get_secant_slope_group(3, curve, dx=0.8, dx_label="dx", dy_label="df", secant_line_length=4)
        self.play(Create(slope), run_time=2)
        self.wait(4)
        theorem = MathTex(r"\frac{d}{dx}\int_a^x f(t)\,dt = f(x)").add_background_rectangle(buff=0.2).to_edge(UP)
        self.play(FadeOut(slope), FadeIn(theorem, shift=DOWN))
        self.wait(14)
