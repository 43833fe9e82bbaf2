"""2D, 3 s: 20,000 small squares, each on its own way from a grid to a spiral."""

from manim import *

SCALE = 1


class Crowd(Scene):
    def construct(self):
        count = 20_000 * SCALE
        columns = int(np.sqrt(count * 16 / 9))
        pitch = 13 / columns
        grid, spiral = VGroup(), VGroup()
        for index in range(count):
            row, column = divmod(index, columns)
            share = index / count
            tile = Square(0.7 * pitch, stroke_width=0, fill_opacity=1, color=interpolate_color(BLUE, ORANGE, share))
            grid.add(tile.move_to([column * pitch - 6.5, 3.65 - row * pitch, 0]))
            angle = index * 2.399963
            spiral.add(tile.copy().move_to(3.8 * np.sqrt(share) * np.array([np.cos(angle), np.sin(angle), 0])))
        self.play(FadeIn(grid))
        self.play(Transform(grid, spiral), run_time=2)
