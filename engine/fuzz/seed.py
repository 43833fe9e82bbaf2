"""Fills corpus/ with first inputs for the fuzzers, and writes their dictionaries. It needs manimgx installed."""

import math
import re
import struct
from pathlib import Path

import numpy as np

import manimgx as m
from manimgx import three_d
from manimgx.formula.engine import latex_press

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def save(target, seeds, words):
    (folder := HERE / "corpus" / target).mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (folder / f"seed-{number}").write_bytes(seed)
    lines = ('"' + "".join(f"\\x{byte:02x}" for byte in word) + '"\n' for word in words if 0 < len(word) <= 64)
    folder.with_suffix(".dict").write_text("".join(lines))


def small_takes():
    """One thing in each, so that a change is likely to touch it and a run is short."""
    pixels, corners = np.arange(48, dtype=np.uint8).reshape(3, 4, 4) * 5, [m.UL, m.UR, m.DL + m.OUT]
    things = [
        lambda: m.Triangle(stroke_width=40, joint_type=m.LineJointType.ROUND).set_fill([m.RED, m.BLUE], 0.5),
        lambda: m.Arc(num_components=3, cap_style=m.CapStyleType.ROUND).set_background_stroke(width=30),
        lambda: m.ImageMobject(pixels).scale_to_fit_height(2),
        lambda: m.PMobject(stroke_width=50).add_points(corners),
        lambda: m.Surface(lambda u, v: [u, v, u * v], resolution=1),
        lambda: three_d.Mesh(corners, [[0, 1, 2]], texture=pixels, uvs=[[0, 0], [1, 0], [0, 1]]),
    ]
    plays = [
        lambda thing: m.Rotate(thing, 2, m.UR, rate_func=m.rush_into),
        lambda thing: m.ApplyPointwiseFunction(lambda point: point * point, thing, path_arc=1),
        lambda thing: m.UpdateFromAlphaFunc(thing, lambda it, t: it.apply_function(np.sin).fade(t / 4).shift(m.UP / 9)),
    ]
    for base in (m.Scene, m.ThreeDScene, m.ZoomedScene):
        for number, (thing, play) in enumerate((thing, play) for thing in things for play in plays):

            def construct(scene, thing=thing, play=play, number=number):
                if isinstance(scene, m.ThreeDScene):
                    scene.set_camera_orientation(phi=1)
                    scene.add(*[three_d.SunLight(shadows=number == 12), three_d.SpotLight()][: number % 5])
                elif isinstance(scene, m.ZoomedScene):
                    scene.activate_zooming()
                scene.play(play(thing().scale(2)))

            take = bytearray()
            with m.tempconfig({"frame_rate": 4}):
                type("Seed", (base,), {"construct": construct})().record(take.extend)
            yield take


def spelt(command):
    name = command.removeprefix("begin:")
    return f"\\{name} " if name == command else f"\\begin{{{name}}}{{c}}x\\end{{{name}}}"


def main():
    stored = [take.read_bytes() for take in sorted(ROOT.glob("tests/takes/*/*.take")) if take.stem != "Keys"]
    numbers = [math.nan, math.inf, -math.inf, 1e308, -1e30, 1e9, 1e4, 1e-9, 5e-324, 0.0, 1.0, -1.0]
    integers = [b"\xff" * length + b"\x01" for length in (1, 2, 3, 4, 9)]
    save("take", [*stored, *small_takes()], [*(struct.pack("<d", number) for number in numbers), *integers])

    sources = "".join(file.read_text() for file in ROOT.glob("engine/src/text/markup/*.rs"))
    words = [
        *set(re.findall(r'"([a-z_]+)"', sources)),
        "<span ",
        "</span>",
        "<b>",
        "</b>",
        "&#x",
        "1e9",
        "pt",
        "%",
        "px",
    ]
    save("markup", (HERE / "markup.txt").read_bytes().splitlines(), [word.encode() for word in words])

    formulas = (ROOT / "tests/python/formulas/corpus.txt").read_text().splitlines()
    formulas = [*formulas[::2], *(f"\\[{formula}\\]" for formula in formulas)]
    formulas += [r"\def\a#1.#2{#2#1}\let\b\a\b x.y", r"\newenvironment{e}[1][x]{#1\bgroup}{\egroup}\begin{e}\end{e}"]
    words = [
        *map(spelt, latex_press().typesetter.commands()),
        r"\def\a",
        r"\let",
        r"\verb|",
        r"\left(",
        r"\right)",
        "#1",
    ]
    save("latex", [formula.encode() for formula in formulas], [word.encode() for word in words])


if __name__ == "__main__":
    main()
