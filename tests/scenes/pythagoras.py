"""Why a² + b² = c², by moving four triangles inside one square."""

from manim import *


class Pythagoras(Scene):
    def construct(self):
        title = Title("The Pythagorean theorem")
        self.play(Write(title))
        a, b = 1.5, 2.5
        corner = np.array([-5.5, -2.5, 0])
        triangle = Polygon(corner, corner + b * RIGHT, corner + a * UP, color=BLUE, fill_opacity=0.6).shift(UR)
        first, second, third = triangle.get_vertices()
        mark = RightAngle(Line(first, second), Line(first, third), length=0.3, color=YELLOW)
        slope = Line(third, second)
        names = VGroup(
            MathTex("a").next_to(triangle, LEFT),
            MathTex("b").next_to(triangle, DOWN),
            MathTex("c").move_to(slope.get_center() + 0.35 * rotate_vector(slope.get_unit_vector(), PI / 2)),
        )
        self.play(DrawBorderThenFill(triangle))
        self.play(Create(mark), LaggedStart(*(FadeIn(n, scale=2) for n in names), lag_ratio=0.5), run_time=2)
        angle = Angle(Line(second, third), Line(second, first), radius=0.7, color=ORANGE)
        theta = MathTex(r"\theta", color=ORANGE, font_size=32).next_to(angle, LEFT, buff=0.1)
        self.play(Create(angle), Write(theta))
        self.wait(3)
        claim = MathTex("a^2", "+", "b^2", "=", "c^2", font_size=72).shift(3 * RIGHT)
        claim.set_color_by_tex("a^2", GREEN).set_color_by_tex("b^2", RED).set_color_by_tex("c^2", YELLOW)
        self.play(*(TransformFromCopy(n, claim[2 * i]) for i, n in enumerate(names)), run_time=2)
        self.play(FadeIn(claim[1], claim[3]))
        self.play(Circumscribe(claim, fade_out=True), run_time=2)
        self.wait(3)

        box = Square(a + b).move_to(corner, DL)
        self.play(FadeOut(mark, names, angle, theta), claim.animate.scale(0.7).shift(1.5 * UP))
        self.play(triangle.animate.shift(DL), Create(box), run_time=2)
        pieces = [triangle]
        for _ in range(3):
            pieces.append(pieces[-1].copy())
            self.play(Rotate(pieces[-1], PI / 2, about_point=box.get_center()), run_time=1.5)
        inner = Polygon(*(p.get_vertices()[1] for p in pieces), color=YELLOW, fill_opacity=0.4)
        label = MathTex("c^2").move_to(inner)
        self.play(FadeIn(inner), Write(label))
        brace = Brace(box, DOWN, buff=0.1)
        self.play(GrowFromCenter(brace), FadeIn(brace.get_tex("a + b"), shift=UP))
        self.wait(4)

        self.play(FadeOut(inner), FadeOut(label))
        self.play(pieces[2].animate.shift(a * LEFT + b * DOWN), run_time=2)
        self.play(pieces[3].animate.shift(b * RIGHT), pieces[1].animate.shift(a * UP), run_time=2)
        small = Square(a, color=GREEN, fill_opacity=0.4).move_to(box, DR)
        large = Square(b, color=RED, fill_opacity=0.4).move_to(box, UL)
        self.play(GrowFromEdge(small, DR), GrowFromEdge(large, UL))
        self.play(claim[0].copy().animate.move_to(small), claim[2].copy().animate.move_to(large), run_time=2)
        self.wait(4)
        steps = MathTex(r"(a+b)^2 &= c^2 + 4\cdot\tfrac12 ab \\ a^2 + 2ab + b^2 &= c^2 + 2ab", font_size=40)
        self.play(Write(steps.next_to(claim, DOWN, buff=1)), run_time=3)
        self.wait(3)
        self.play(Create(SurroundingRectangle(claim, buff=0.2, corner_radius=0.1)), Indicate(claim))
        self.wait(6)
        self.play(*(FadeOut(mobject) for mobject in self.mobjects))
        self.wait(4)
