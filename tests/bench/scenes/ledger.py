"""2D, 4 s: a table of sixty numbers, all of which change every frame."""

from manim import *

SCALE = 1


class Ledger(Scene):
    def construct(self):
        clock = ValueTracker(0)

        def cell(index):
            number = DecimalNumber(0, include_sign=True, font_size=36 / np.sqrt(SCALE))
            return number.add_updater(lambda n: n.set_value(9 * np.sin(index + clock.get_value())))

        cells = VGroup(*(cell(index) for index in range(60 * SCALE)))
        cells.arrange_in_grid(cols=int(6 * np.sqrt(SCALE)), buff=(0.9 / np.sqrt(SCALE), 0.4 / np.sqrt(SCALE)))
        self.add(cells)
        self.play(clock.animate.set_value(3), run_time=4, rate_func=linear)
