"""Bubble sort, with its code beside it."""

from manim import *

SOURCE = """def bubble_sort(items):
    for end in range(len(items), 1, -1):
        for i in range(end - 1):
            if items[i] > items[i + 1]:
                swap(items, i, i + 1)"""


class Cell(VGroup):
    def __init__(self, value, **kwargs):
        super().__init__(**kwargs)
        self.value = value
        self.box = RoundedRectangle(corner_radius=0.12, width=1, height=1, color=BLUE, fill_opacity=0.25)
        self.add(self.box, Text(str(value), font_size=36, weight=BOLD))


class Sorting(Scene):
    def construct(self):
        self.camera.background_color = "#10141c"
        heading = Text("Bubble sort", font_size=44, t2c={"Bubble": BLUE}).to_edge(UP)
        self.play(AddTextLetterByLetter(heading), run_time=1)
        self.play(Create(Underline(heading, color=GREY)))
        cells = [Cell(value) for value in (5, 2, 9, 1, 7, 3)]
        row = VGroup(*cells).arrange(buff=0.2).shift(1.3 * UP)
        indices = VGroup(*(Integer(i, font_size=24, color=GREY).next_to(c, DOWN, buff=0.15) for i, c in enumerate(row)))
        self.play(LaggedStartMap(GrowFromCenter, row), FadeIn(indices), run_time=2)
        listing = Code(code_string=SOURCE, language="python", background="window").scale(0.8).to_edge(DOWN)
        self.play(FadeIn(listing, shift=UP))
        pointer = (
            Triangle(color=YELLOW, fill_opacity=1).scale(0.15).rotate(PI).next_to(VGroup(*cells[:2]), UP, buff=0.1)
        )
        swaps = Integer(0).to_edge(RIGHT, buff=1).match_y(row)
        self.play(FadeIn(pointer), Write(swaps), Write(Text("swaps", font_size=22).next_to(swaps, DOWN)))
        for end in range(len(cells), 1, -1):
            for i in range(end - 1):
                pair = VGroup(cells[i], cells[i + 1])
                lit = [cell.box.animate.set_color(YELLOW) for cell in pair]
                self.play(pointer.animate.next_to(pair, UP, buff=0.1), *lit)
                if cells[i].value > cells[i + 1].value:
                    self.play(Swap(*pair), ChangeDecimalToValue(swaps, swaps.get_value() + 1))
                    cells[i], cells[i + 1] = cells[i + 1], cells[i]
                self.play(*(cell.box.animate.set_color(BLUE) for cell in pair), run_time=0.5)
            self.play(cells[end - 1].box.animate.set_color(GREEN), Flash(cells[end - 1], flash_radius=0.8))
            self.wait()
        self.play(cells[0].box.animate.set_color(GREEN), FadeOut(pointer))
        self.play(ApplyWave(VGroup(*cells)))
        cost = Tex(r"Comparisons: $\frac{n(n-1)}{2} \in \mathcal{O}(n^2)$").move_to(listing)
        self.play(FadeOut(listing, shift=DOWN), Write(cost), run_time=2)
        self.wait(9)
