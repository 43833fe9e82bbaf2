"""What a positive test really says."""

from manim import *


class Bayes(Scene):
    def construct(self):
        facts = BulletedList(
            "10\\% of people are ill", "The test finds 90\\% of them", "It wrongly flags 20\\% of the rest"
        )
        self.play(Write(facts), run_time=3)
        for index in range(3):
            self.play(facts.animate.fade_all_but(index, opacity=0.3))
            self.wait()
        self.play(FadeOut(facts, shift=UP))

        people = VGroup(*(Dot(radius=0.14, color=GREY_B) for _ in range(100))).arrange_in_grid(
            10, 10, buff=0.18, flow_order="dr"
        )
        people.to_edge(LEFT, buff=1)
        self.play(ShowIncreasingSubsets(people), run_time=2)
        self.play(people[:10].animate.set_color(RED), run_time=1)
        flagged = VGroup(*people[:9], *(person for i, person in enumerate(people[10:]) if i % 10 < 2))
        rings = VGroup(*(Circle(0.2, color=YELLOW, stroke_width=2).move_to(person) for person in flagged))
        self.play(LaggedStartMap(Create, rings), run_time=3)
        self.wait(2)
        chosen = flagged.copy()
        self.play(
            chosen.animate.arrange_in_grid(rows=3, buff=0.2, flow_order="dr").move_to(3.5 * RIGHT + 2 * UP), run_time=2
        )
        ill, well = BraceLabel(chosen[:9], "9", UP), BraceLabel(chosen[9:], "18", UP)
        self.play(FadeIn(ill), FadeIn(well))
        rule = MathTex(r"P(\text{ill} \mid +) = \frac{9}{9 + 18} \approx 33\%", font_size=42).next_to(
            chosen, DOWN, buff=1
        )
        self.play(Write(rule), run_time=2)
        self.wait(4)

        self.play(FadeOut(Group(*self.mobjects)))
        sets = [Circle(1.5, color=c, fill_opacity=0.3).shift(d) for c, d in ((RED, 4.8 * LEFT), (YELLOW, 3 * LEFT))]
        both = Intersection(*sets, color=ORANGE, fill_opacity=0.9)
        self.play(*map(DrawBorderThenFill, sets))
        self.play(FadeIn(both), Write(MathTex(r"A \cap B").next_to(VGroup(*sets), DOWN)))
        chart = BarChart([10, 33, 69, 91], bar_names=["0", "1", "2", "3"], y_range=[0, 100, 25], x_length=5, y_length=4)
        chart.to_edge(RIGHT, buff=1)
        self.play(Create(chart), run_time=3)
        self.play(
            FadeIn(chart.get_bar_labels(font_size=30)), Write(Tex("positive tests", font_size=32).next_to(chart, DOWN))
        )
        self.wait(4)
        formula = MathTex(r"P(A \mid B) = {P(B \mid A)\,P(A) \over P(B)}").to_edge(UP, buff=0.3)
        self.play(Write(formula), run_time=2)
        self.play(Indicate(both), Circumscribe(formula, Circle), run_time=2)
        self.wait(16)
