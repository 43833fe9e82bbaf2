"""Times table: join each number on a dial to its multiple. Run the Python, and choose the multiplier."""

from manim import *

from manimgx.parameters import Choice, Color, Number, Switch


class TimesTable(Scene):
    multiplier = Number(4, min=2, max=60, step=1)
    numbers = Choice([120, 240, 360], 240)
    tint = Color(TEAL, label="Colour")
    dial = Switch(True)

    def construct(self):
        self.camera.background_color = "#10131a"

        def place(number):
            return rotate_vector(3.6 * LEFT, TAU * number / self.numbers) + 2.4 * LEFT

        chords = VGroup(
            *(VMobject().set_points_as_corners([place(n), place(n * self.multiplier)]) for n in range(self.numbers))
        )
        chords.set_stroke(width=1.6, opacity=0.75).set_color_by_gradient(self.tint, PURPLE_A, GOLD, self.tint)
        if self.dial:
            self.add(*(Dot(place(n), 0.02, color=GREY_A) for n in range(self.numbers)))
        times = Text(f"× {self.multiplier:g}", font_size=96, weight=LIGHT)
        rule = VGroup(times, Text(f"mod {self.numbers}", color=GREY_B, font_size=36)).arrange(DOWN)
        self.add(rule.move_to(4.2 * RIGHT + 0.8 * DOWN))
        self.play(Create(chords, lag_ratio=0.02), run_time=4)
        self.wait(3)
