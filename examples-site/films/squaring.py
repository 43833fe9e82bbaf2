"""Squaring the plane: a grid bends under a complex function, and every crossing stays a right angle."""

from manim import *


class Squaring(Scene):
    def construct(self):
        self.camera.background_color = "#10131a"
        plane = ComplexPlane(background_line_style={"stroke_color": GREY_D, "stroke_width": 1}).set_opacity(0.5)
        rows = VGroup(*(Line([0, y, 0], [3, y, 0]) for y in np.linspace(-3, 3, 25)))
        columns = VGroup(*(Line([x, -3, 0], [x, 3, 0]) for x in np.linspace(0, 3, 13)))
        rows.set_color_by_gradient(PINK, GOLD, PINK)
        columns.set_color_by_gradient(TEAL_A, BLUE, PURPLE_B)
        grid = VGroup(rows, columns).set_stroke(width=2.5)
        for line in (*rows, *columns):
            line.insert_n_curves(30)
        rule = MathTex(r"z \mapsto z^2 / 2", font_size=64).to_corner(UL).add_background_rectangle("#10131a", buff=0.2)

        self.add(plane)
        self.play(Create(rows, lag_ratio=0.05), Create(columns, lag_ratio=0.1), run_time=2)
        self.play(FadeIn(rule.set_z_index(1)))
        self.play(grid.animate.apply_complex_function(lambda z: z * z / 2), run_time=5)
        self.wait(4)
