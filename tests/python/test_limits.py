"""Small inputs that ask for enormous work are refused by the limit's name, under a cap on memory and time."""

import struct
import time
import zlib

import numpy as np
import pytest
from capped import capped, refusal
from decoders import decode
from filming import scene_of, take_of

from manimgx import *
from manimgx.three_d import Mesh, SunLight

ZIGZAG = np.tile([[-7.0, -4, 0], [7, 4, 0]], (500, 1))


def copies(mobject, count):
    return [mobject.copy() for _ in range(count)]


def layers(scene):
    scene.add(*copies(Square(20, fill_opacity=0.5), 30_000))


def edges(scene):
    scene.add(*copies(VMobject().set_points_as_corners(ZIGZAG), 5000))


def huge_pen(scene):
    pen = VMobject(stroke_width=1e9, joint_type=LineJointType.ROUND)
    scene.add(*copies(pen.set_points_as_corners(ZIGZAG), 5000))


def huge_dots(scene):
    scene.add(PMobject(stroke_width=1e7).add_points(np.zeros((500_000, 3))))


def insets(scene):
    scene.activate_zooming()
    scene.add(*copies(scene.zoomed_display.scale(9).center().rotate(0.1), 60))


def triangles(scene):
    scene.add(Mesh([[-20, -9, 0], [20, -9, 0], [0, 20, 0]], [[0, 1, 2]] * 500_000, opacity=0.5))


def crossing_glass(scene):
    corners = np.tile([[-20.0, -9, 0], [20, -9, 0], [0, 20, 0]], (3000, 1))
    corners[:, 2] = np.random.default_rng(0).uniform(-1, 1, 9000)
    scene.add(Mesh(corners, np.arange(9000).reshape(-1, 3), opacity=0.01))


def shadows(scene):
    # The sun sees these from the side, where the camera sees only their edges.
    wall = Mesh([[0, -9, -9], [0, 9, -9], [0, 0, 9]], [[0, 1, 2]] * 200_000)
    scene.add(wall, SunLight(direction=LEFT, shadows=True))


def render(take, tmp_path, ending):
    (tmp_path / "film.take").write_bytes(take)
    command = ["render", "film.take", "-o", f"out.{ending}", "--renderer", "cpu"]
    result = capped("-m", "manimgx", *command, megabytes=2048, seconds=20, cwd=tmp_path)
    assert result.returncode == 1 and not (tmp_path / f"out.{ending}").exists()
    return result.stderr


@pytest.mark.parametrize(
    ("construct", "base"),
    [
        *((construct, Scene) for construct in (layers, edges, huge_pen, huge_dots)),
        (insets, ZoomedScene),
        *((construct, ThreeDScene) for construct in (triangles, crossing_glass, shadows)),
    ],
)
def test_a_small_take_with_too_much_to_draw(construct, base, tmp_path):
    take = take_of(construct, base)
    assert len(take) < 100_000
    assert "steps of drawing" in render(take, tmp_path, "png")


def test_an_svg_that_would_be_too_long(tmp_path):
    noise = ImageMobject(np.random.default_rng(0).integers(0, 256, (512, 512, 4)))
    assert "SVG is over the limit" in render(take_of(lambda scene: scene.add(*copies(noise, 500))), tmp_path, "svg")


def test_heavy_frames_are_not_all_in_memory_at_once(tmp_path):
    """Each of sixteen workers meets a picture of 256 MB. Unchecked, they would need over 6 GB."""

    def construct(scene):
        picture = ImageMobject(np.zeros((8192, 8192, 4), np.uint8)).move_to(LEFT * 500)
        scene.add(picture).play(Dot().animate.shift(UP), run_time=4.2)

    (tmp_path / "film.take").write_bytes(take_of(construct))
    command = ["render", "film.take", "-o", "out/%d.png", "-r", "64x36", "--renderer", "cpu"]
    assert capped("-m", "manimgx", *command, megabytes=4096, seconds=60, cwd=tmp_path, threads=16).returncode == 0
    assert len(list(tmp_path.glob("out/*.png"))) == 253


def test_a_frame_with_much_to_draw_is_in_the_video_as_in_a_still(tmp_path):
    def construct(scene):
        scene.wait(0.1)
        scene.add(*copies(VMobject(stroke_opacity=0.01).set_points_as_corners(ZIGZAG), 100)).wait(0.1)

    (tmp_path / "film.take").write_bytes(take_of(construct, fps=10))
    for output in ("%d.png", "still.png", "film.mp4"):
        command = ["render", "film.take", "-o", output, "-r", "640x360", "--renderer", "cpu"]
        assert capped("-m", "manimgx", *command, cwd=tmp_path).returncode == 0
    assert (tmp_path / "1.png").read_bytes() == (tmp_path / "still.png").read_bytes()
    assert [frame.max() > 100 for frame in decode(tmp_path / "film.mp4")[..., :3]] == [False, True, True]


def number(value):
    """As postcard writes it."""
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + number(value >> 7)


def forged(take, *chunks):
    """A take with more chunks before its end, under right checksums."""
    pieces, at = [], 12
    while at < len(take):
        end = at + 5 + struct.unpack_from("<I", take, at + 1)[0]
        pieces, at = [*pieces, take[at:end]], end + 4
    pieces[-1:-1] = [struct.pack("<BI", kind, len(body)) + body for kind, body in chunks]
    sealed, checksum = [take[:12]], 0
    for piece in pieces:
        checksum = zlib.crc32(piece, checksum)
        sealed += [piece, struct.pack("<I", checksum)]
    return b"".join(sealed)


def moments(count, **columns):
    """A chunk that begins with a key moment, and has these columns of zeros."""
    packed = {int(name[1:]): (size, zlib.compress(bytes(size), 1, -15)) for name, size in columns.items()}
    body = b"".join(bytes([index]) + number(size) + number(len(data)) + data for index, (size, data) in packed.items())
    return 2, b"\1" + number(count) + b"\0\0" + body


def crc(data, width, polynomial):
    value = 0
    for byte in data:
        value ^= byte << width - 8
        for _ in range(8):
            value = value << 1 ^ (polynomial if value >> width - 1 else 0)
    return value.to_bytes(width // 8, "big")


def silence(frames):
    """A FLAC file of eight channels, with 65,535 samples of each in every frame of 30 bytes."""
    facts = (48_000 << 44 | 7 << 41 | 15 << 36).to_bytes(8, "big")
    file = [b"fLaC\x80\0\0\x22" + b"\xff" * 4 + bytes(6) + facts + bytes(16)]
    for index in range(frames):
        head = b"\xff\xf8\x7a\x78" + chr(index).encode() + b"\xff\xfe"
        frame = head + crc(head, 8, 0x107) + bytes(24)
        file += [frame, crc(frame, 16, 0x18005)]
    return b"".join(file)


CUE = (6, b"\0" + struct.pack("<d", 1) + b"\0")
FORGERIES = {
    "decoded bytes to reach one frame": lambda: [moments(2**32 - 1, c0=1 << 20, c12=1 << 20)],
    "bytes in one chunk": lambda: [(2, b"\1\1\0\0" + b"\0" + number(2**32 - 1) + b"\0")],
    "86400 seconds": lambda: [(3, number(2**63))],
    "notes, and names": lambda: [(4, b"\3\0" + number(2_000_000) + bytes(2_000_000))],
    "bytes of notes": lambda: [(4, b"\x7f" + bytes(1 << 20))] * 17,
    "100000 sounds": lambda: [(5, silence(1)), *[CUE] * 100_001],
    "sounds at once": lambda: [(5, silence(1)), *[CUE] * 99_000],
    "1024 sounds": lambda: [(5, silence(20)), *[CUE] * 1000],
    "samples in all": lambda: [(5, silence(5000)), CUE],
}


@pytest.mark.parametrize("limit", FORGERIES)
def test_a_forged_take(limit, tmp_path):
    take = forged(take_of(lambda scene: scene.add(Dot()).wait(0.1)), *FORGERIES[limit]())
    assert limit in render(take, tmp_path, "mp4")


def test_a_scene_that_fails_before_its_first_picture_gives_its_own_error(tmp_path):
    # The video's threads find that there is no picture, and must not be the first to say so.
    for _ in range(50):
        with pytest.raises(ZeroDivisionError):
            scene_of(lambda scene: time.sleep(0.002) or 1 / 0)().render(tmp_path / "film.mp4")


def test_a_day_at_a_thousand_frames_a_second(tmp_path):
    take = take_of(lambda scene: scene.play(Dot().animate.shift(UP), run_time=86_000), fps=1000)
    assert "over the limit of" in render(take, tmp_path, "mp4")


@pytest.mark.parametrize(
    ("code", "limit"),
    [
        (r"MathTex(r'\def\a#1{\a{#1#1}}\a x')", "1000000 tokens"),
        ("MathTex('{' * 5000)", "100 deep"),
        (r"MathTex(r'\begin{matrix}' * 7 + r'x&y\\' * 100 + r'\end{matrix}' * 7)", "500000 steps of layout"),
        (r"MathTex(r'\xrightarrow{\hspace{3000pt}}')", "200 bars"),
        (r"MathTex(r'\left(\rule{1pt}{1800pt}\right)' * 450)", "250000 glyphs"),
        ("Text('x' * 1_000_001)", "limit of 1000000"),
        ("MarkupText('<b>' * 100_000 + '</b>' * 100_000)", "100 nested tags"),
        ("Typst('#while true {}')", "loop seems to be infinite|condition is always true"),
        ("Typst('#let f(n) = f(n + 1); #f(0)')", "maximum function call depth"),
        ("Typst('#show strong: it => strong[#it.body!]; *a*')", "maximum show rule depth"),
        ("Typst('#' + '(' * 100_000)", "depth|unclosed"),
        (
            """
            import manimgx.formula.engine
            manimgx.formula.engine.TYPST_SECONDS = 0.2
            Typst("#let all = range(9999); #for a in all { for b in all { for c in all {} } }")
            """,
            "limit of 0.2 seconds",
        ),
    ],
    ids=lambda value: value.strip()[:24],
)
def test_a_source_that_would_not_end(code, limit):
    message = refusal(code)
    assert any(words in message for words in limit.split("|")), message
