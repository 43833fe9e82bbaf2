"""Pythagoras: four triangles slide within a square, and the space that they leave proves the theorem."""

from manim import *

A, B = 2.2, 3.4
SIDE = A + B


def at(x, y):
    return np.array([x - SIDE - 0.2, y - SIDE / 2, 0])


def tile(color, *corners, opacity=0.9):
    return Polygon(*(at(*corner) for corner in corners), stroke_color="#10131a").set_fill(color, opacity)


def area(name, color, *corners):
    square = tile(color, *corners, opacity=0.3)
    return VGroup(square, MathTex(name, font_size=72, color=color).move_to(square)).set_z_index(-1)


class Pythagoras(Scene):
    def construct(self):
        self.camera.background_color = "#10131a"
        frame = Square(SIDE, color=GREY_B, stroke_width=3).move_to(at(SIDE / 2, SIDE / 2)).set_z_index(1)
        first = tile(BLUE_D, (0, 0), (A, 0), (0, B))
        four = [first.copy().rotate(k * PI / 2, about_point=frame.get_center()) for k in range(4)]
        c2 = area("c^2", GOLD, (A, 0), (SIDE, A), (B, SIDE), (0, B))
        a2 = area("a^2", TEAL, (0, 0), (A, 0), (A, A), (0, A))
        b2 = area("b^2", RED, (A, A), (SIDE, A), (SIDE, SIDE), (A, SIDE))
        theorem = MathTex("c^2", "=", "a^2", "+", "b^2", font_size=96).move_to(3.4 * RIGHT)
        for term, color in zip(theorem[::2], (GOLD, TEAL, RED)):
            term.set_color(color)

        self.play(Create(frame), LaggedStart(*map(DrawBorderThenFill, four), lag_ratio=0.2))
        self.play(FadeIn(c2), run_time=0.6)
        self.play(TransformFromCopy(c2[1], theorem[0]))
        self.play(FadeOut(c2), run_time=0.6)
        self.play(four[3].animate.shift(A * RIGHT + B * DOWN))
        self.play(four[0].animate.shift(A * UP))
        self.play(four[2].animate.shift(B * LEFT))
        self.play(FadeIn(a2, b2))
        self.play(Write(theorem[1::2]), TransformFromCopy(a2[1], theorem[2]), TransformFromCopy(b2[1], theorem[4]))
        self.play(Circumscribe(theorem, color=GOLD, buff=0.3))
        self.wait(4)
