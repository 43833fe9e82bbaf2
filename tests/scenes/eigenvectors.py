"""The vectors that a matrix only stretches."""

from manim import *


class Eigenvectors(LinearTransformationScene):
    def __init__(self, **kwargs):
        super().__init__(leave_ghost_vectors=True, **kwargs)

    def construct(self):
        entries = [[2, 1], [1, 2]]
        matrix = IntegerMatrix(entries).set_column_colors(GREEN, RED)
        panel = VGroup(MathTex("A ="), matrix).arrange().to_corner(UL).add_background_rectangle(buff=0.2)
        self.play(FadeIn(panel))
        self.add_foreground_mobject(panel)
        self.add_unit_square(animate=True)
        self.wait(2)
        spans = VGroup(*(DashedLine(-5 * d, 5 * d, color=c) for d, c in ((UR, PINK), (DR, ORANGE))))
        self.play(Create(spans), run_time=2)
        self.add_vector([1, 1], color=PINK, animate=True)
        self.add_vector([1, -1], color=ORANGE, animate=True)
        self.add_vector([-2, 0.5], animate=True)
        self.wait(3)
        self.moving_mobjects = []
        self.apply_matrix(entries)
        self.wait(5)
        self.moving_mobjects = []
        self.apply_inverse(entries)
        self.wait(3)

        self.play(FadeIn(FullScreenRectangle(fill_color=BLACK, fill_opacity=0.9, stroke_width=0)))
        lines = [
            MathTex("{{A}} {{v}} = {{\\lambda}} {{v}}"),
            MathTex("{{A}} {{v}} - {{\\lambda}} I {{v}} = 0"),
            MathTex("( {{A}} - {{\\lambda}} I ) {{v}} = 0"),
            MathTex("\\det( {{A}} - {{\\lambda}} I ) = 0"),
        ]
        for line in lines:
            line.scale(1.3).shift(2 * UP + RIGHT).set_color_by_tex_to_color_map({"\\lambda": YELLOW, "v": TEAL})
        self.play(Write(lines[0]))
        for before, after in zip(lines, lines[1:]):
            self.wait(2)
            self.play(TransformMatchingTex(before, after, path_arc=PI / 3), run_time=2)
        shifted = Matrix([[r"2-\lambda", 1], [1, r"2-\lambda"]], h_buff=1.8, element_alignment_corner=ORIGIN)
        determinant = get_det_text(shifted, determinant=r"(\lambda-1)(\lambda-3)", initial_scale_factor=1)
        VGroup(shifted, determinant).move_to(0.5 * DOWN)
        self.play(Write(shifted), run_time=2)
        self.play(Write(determinant), run_time=2)
        self.wait(3)
        roots = MathTex(r"\lambda_1 = 1", r",\qquad", r"\lambda_2 = 3").to_edge(DOWN, buff=1)
        self.play(FadeIn(roots, shift=UP))
        self.play(roots[0].animate.set_color(ORANGE), roots[2].animate.set_color(PINK))
        self.wait(10)
