"""Sunflower: each seed turns by the golden angle from the last, and spirals appear in Fibonacci numbers."""

from manim import *

SEEDS = 900
GOLDEN_ANGLE = PI * (3 - np.sqrt(5))


class Sunflower(Scene):
    def construct(self):
        self.camera.background_color = "#14100c"
        seeds = VGroup()
        for n, color in enumerate(color_gradient([YELLOW_A, GOLD, ORANGE, MAROON_D], SEEDS)):
            reach = np.sqrt((n + 0.5) / SEEDS)
            seeds.add(Dot(rotate_vector(3.6 * reach * RIGHT, n * GOLDEN_ANGLE), 0.05 + 0.04 * reach, color=color))
        natural = seeds.copy()
        self.play(LaggedStart(*(GrowFromPoint(seed, ORIGIN) for seed in seeds), lag_ratio=0.004), run_time=4)

        caption = VMobject()
        for arms in (21, 34, 55):
            wheel = color_gradient([GOLD, RED, PURPLE_B, BLUE, TEAL, GOLD], arms + 1)
            painted = natural.copy()
            for n, seed in enumerate(painted):
                # Seeds whose numbers differ by a Fibonacci number lie on one arm.
                arm = n * round(arms * GOLDEN_ANGLE / TAU) % arms
                seed.set_fill(wheel[arm], opacity=0.3 if arm % 2 else 1)
            count = VGroup(Text(str(arms), font_size=96, weight=LIGHT), Text("spirals", font_size=32, color=GREY_B))
            count.arrange(DOWN).move_to(5.4 * RIGHT)
            self.play(Transform(seeds, painted), FadeOut(caption, shift=UP), FadeIn(count, shift=UP))
            self.wait(1.2)
            caption = count
        self.play(Transform(seeds, natural), FadeOut(caption))
        self.wait(2.5)
