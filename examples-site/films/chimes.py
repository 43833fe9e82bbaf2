"""Chimes: nine beads ring as they touch the line, each at its own pace. Turn the sound on."""

import wave
from tempfile import TemporaryDirectory

from manim import *

SECONDS, RATE = 16, 11025
SEMITONES = [0, 3, 5, 7, 10, 12, 15, 17, 19]


def write_chime(path, pitch):
    t = np.arange(RATE) / RATE
    tone = np.sin(TAU * pitch * t) + 0.3 * np.sin(TAU * 3 * pitch * t) * np.exp(-9 * t)
    with wave.open(path, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((3000 * tone * np.minimum(200 * t, 1) * (1 - t) ** 4).astype("<i2").tobytes())


class Chimes(Scene):
    def construct(self):
        self.camera.background_color = "#0d1117"
        centre, clock = 3 * DOWN, ValueTracker(0)
        colors = color_gradient([PURPLE_B, BLUE, TEAL, YELLOW, RED], len(SEMITONES))
        self.add(Line(6.7 * LEFT, 6.7 * RIGHT, color=GREY_B, stroke_width=2).shift(centre))

        for k, (semitones, color) in enumerate(zip(SEMITONES, colors)):
            radius, strikes = 6.2 - 0.6 * k, 4 + k
            ring = VGroup(Arc(radius, 0, PI, arc_center=centre, color=color), Dot(radius=0.17, color=color))

            def swing(ring, radius=radius, strikes=strikes):
                crossings, since = divmod(clock.get_value() * strikes, 1)
                glow = np.exp(-5 * since)
                ring[0].set_stroke(width=3 + 9 * glow, opacity=0.4 + 0.6 * glow)
                ring[1].move_to(centre + rotate_vector(radius * RIGHT, PI * (since if crossings % 2 else 1 - since)))

            self.add(ring.add_updater(swing, call_updater=True))
            with TemporaryDirectory() as folder:
                write_chime(f"{folder}/chime.wav", 220 * 2 ** (semitones / 12))
                for strike in range(strikes + 1):
                    self.add_sound(f"{folder}/chime.wav", time_offset=strike * SECONDS / strikes)

        self.add_subcaption("[All nine chime together, then drift apart]", duration=3)
        self.play(clock.animate.set_value(1), run_time=SECONDS, rate_func=linear)
        self.wait()
