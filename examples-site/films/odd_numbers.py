"""Odd numbers: a talk in four slides on why their sums are squares. Click, or press the right arrow."""

from manim import *

COLORS = [RED, GOLD, GREEN, TEAL, BLUE]
STEP = 0.85


def tile(color):
    return RoundedRectangle(corner_radius=0.12, width=0.75, height=0.75, stroke_width=0).set_fill(color, 1)


class OddNumbers(Scene):
    def construct(self):
        self.camera.background_color = "#f7f4ee"
        ink = "#22262e"
        title = Text("Add up the odd numbers", font_size=48, weight=BOLD, color=ink).to_edge(UP, buff=0.6)
        total = MathTex(*"1+3+5+7+9=", "5^2", font_size=60, color=ink).move_to(3.1 * RIGHT + 0.1 * UP)
        rows = VGroup(*(VGroup(*(tile(c) for _ in range(2 * n + 1))).arrange(buff=0.1) for n, c in enumerate(COLORS)))
        rows.arrange(DOWN, buff=0.1).shift(0.6 * DOWN)

        self.next_section("The question")
        self.add(title)
        self.play(LaggedStart(*(FadeIn(row, shift=0.3 * UP, lag_ratio=0.1) for row in rows), lag_ratio=0.3))

        self.next_section("Bend each row")
        bent = rows.copy()
        for n, row in enumerate(bent):
            for k, piece in enumerate(row):
                piece.move_to([-5.4 + STEP * min(k, n), 1.1 - STEP * min(2 * n - k, n), 0])
        self.play(LaggedStart(*map(Transform, rows, bent), lag_ratio=0.25), run_time=3)

        self.next_section("Count")
        for n, row in enumerate(rows):
            self.play(Indicate(row, 1.06, COLORS[n]), FadeIn(total[2 * n : 2 * n + 2]), run_time=0.5)
        self.play(Write(total[-1]), Create(SurroundingRectangle(rows, color=ink, buff=0.12, corner_radius=0.2)))

        self.next_section("In general")
        rule = MathTex(r"\sum_{k=1}^{n} (2k - 1) = n^2", font_size=60, color=BLUE_E).next_to(total, DOWN, buff=0.7)
        self.play(Write(rule))
        self.wait()
