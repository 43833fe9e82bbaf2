"""Draws docs/speed.png from the first table of docs/benchmarks.md.

manimgx render tests/bench/chart.py -o docs/speed.png -r 1280x560
"""

import re
from pathlib import Path

from manim import *

PAGE = Path(__file__).parents[2] / "docs/benchmarks.md"
LONGEST = 8.5


class Chart(Scene):
    def construct(self):
        self.camera.background_color = "#14171c"
        table = re.search(r"(^\|.*\n)+", PAGE.read_text(), re.MULTILINE)[0]
        rows = re.findall(r"^\| (\w+) \| ([\d.]+) s \| ([\d.]+) s \| ([\d.]+)× ", table, re.MULTILINE)
        best = max(float(ratio) for *_, ratio in rows)
        chart = VGroup()
        for index, (scene, ours, theirs, ratio) in enumerate(rows):
            start = 0.62 * index * DOWN
            bar = Rectangle(BLUE, 0.42, LONGEST * float(ratio) / best, fill_opacity=1, stroke_width=0)
            bar.next_to(start, buff=0)
            name = Text(scene, font_size=24).next_to(start, LEFT)
            figure = Text(f"{ratio}×", font_size=24, weight=BOLD).next_to(bar)
            times = Text(f"{ours} s against {theirs} s", font_size=20, color=GREY_B).next_to(figure)
            chart.add(bar, name, figure, times)
        title = Text("Launch to MP4 on two cores: times as fast as Manim CE", font_size=28)
        chart.add(title.next_to(chart, UP, buff=0.45, aligned_edge=LEFT))
        self.add(chart.scale_to_fit_width(0.93 * config.frame_width).center())
