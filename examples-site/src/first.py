from manim import *


class Hello(Scene):
    def construct(self):
        square = Square(3, color=BLUE, fill_opacity=0.5)
        circle = Circle(1.8, color=GOLD, fill_opacity=0.5)
        words = Text("Change me").next_to(circle, UP, buff=0.6)

        self.add(square)
        self.play(Transform(square, circle), Write(words))
        self.wait(2)
