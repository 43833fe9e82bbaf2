"""The films that the player's tests play. Run with a folder, it records each there as NAME.take."""

import sys
import wave
from pathlib import Path

import numpy as np

from manimgx import *


class Clock(Scene):
    """A red dot at x = 2t - 4, with a section each second."""

    def construct(self):
        self.camera.background_color = "#102040"
        dot = Dot(4 * LEFT, radius=0.4, color="#FF0000")
        for second in range(4):
            self.next_section(f"Second {second + 1}")
            if second == 2:
                self.add_subcaption("<b>Past</b> the middle", duration=1)
            self.play(dot.animate.shift(2 * RIGHT), rate_func=linear)


class Beeps(Scene):
    """Beeps of 0.2 s at 1 s and 3 s."""

    def construct(self):
        path = Path(sys.argv[1]) / "beep.wav"
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, 44100, 0, "NONE", ""))
            file.writeframes((12000 * np.cos(TAU * 880 * np.arange(8820) / 44100)).astype("<i2").tobytes())
        self.add(Circle())
        for gap in (1, 2):
            self.wait(gap)
            self.add_sound(str(path))
        self.wait(0.6)


class Medley(MovingCameraScene):
    """Curves, joints, gradients, partial paths, morphs and a moving camera, all at once."""

    def construct(self):
        star = Star(7, outer_radius=2, stroke_width=14).set_fill([BLUE, YELLOW], 0.7)
        ring = Circle(2.5, color=GREEN, fill_opacity=0.4).shift(RIGHT)
        self.add(NumberPlane(), star)
        zoom = self.camera.frame.animate.scale(0.7).shift(0.3 * UP)
        self.play(Transform(star, Square(3, color=RED).rotate(0.3), path_arc=1), Create(ring), zoom)


class Restless(Scene):
    """A new shape and a new number in every frame, and captions."""

    def construct(self):
        phase = ValueTracker()
        self.add(always_redraw(lambda: FunctionGraph(lambda x: np.sin(x * phase.get_value()), (-6, 6, 0.2))))
        self.add(DecimalNumber().add_updater(lambda number: number.set_value(phase.get_value())))
        for second in range(7):
            self.play(phase.animate.increment_value(0.5), subcaption=f"Second {second}")


if __name__ == "__main__":
    for scene in (Clock, Beeps, Medley, Restless):
        with (Path(sys.argv[1]) / f"{scene.__name__.lower()}.take").open("wb") as take:
            scene().record(take.write)
