"""2D, 10 s: some 700 glyphs written, recoloured, moved and morphed."""

from manim import *

LINES = [
    "A film is a list of frames, and most frames repeat the last.",
    "Glyphs are curves: they can be drawn, bent and blended.",
    "Every pixel holds the share of its area that a shape covers.",
    "Quick zephyrs blow, vexing daft Jim; 0123456789 (+-*/=).",
]


class Prose(Scene):
    def construct(self):
        page = VGroup(*(Text(line, font_size=22) for line in LINES * 3)).arrange(DOWN, aligned_edge=LEFT, buff=0.2)
        sums = (
            VGroup(
                *(
                    MathTex(rf"\sum_{{k=1}}^{{n}} k^{p} \approx \int_0^n x^{p}\,dx = \frac{{n^{p + 1}}}{{{p + 1}}}")
                    for p in range(1, 9)
                )
            )
            .arrange_in_grid(4, 2, buff=0.5)
            .scale(0.85)
        )
        self.play(Write(page), run_time=3)
        self.play(page.animate.set_color_by_gradient(BLUE, GREEN).scale(1.1), run_time=2)
        self.play(ReplacementTransform(page, sums), run_time=2)
        self.play(LaggedStart(*(Indicate(row) for row in sums), lag_ratio=0.2), run_time=2)
        self.play(FadeOut(sums, shift=UP))
