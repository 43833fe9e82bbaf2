import os
import threading
import wave

import numpy as np
import pytest
from decoders import decode, listen, planes, probe, psnr, reference

from manimgx import BLUE, GREEN, LEFT, RED, RIGHT, TAU, Circle, Dot, FadeIn, Line, Scene, Square, linear
from manimgx.export import render

SMALL = {"resolution": (320, 180), "fps": 30}


class Glide(Scene):
    """Moves, holds for two seconds, and ends on a move."""

    def construct(self):
        block = Square(2, stroke_width=0).set_fill(RED, 1).set_x(-5)
        self.play(block.animate.set_x(0), run_time=0.5, rate_func=linear)
        self.wait(2)
        self.play(block.animate.set_x(5), run_time=0.5, rate_func=linear)


def centres(frames):
    """Where the red is in each frame, in scene units."""
    weight = frames[..., 0].sum(axis=1) * (frames[..., 0].max(axis=1) > 60)
    x = (np.arange(frames.shape[2]) + 0.5 - frames.shape[2] / 2) * 8 / frames.shape[1]
    return weight @ x / weight.sum(axis=1)


@pytest.mark.parametrize("options", [{}, {"preset": "medium", "crf": 18}, {"constant_rate": True}])
def test_each_frame_shows_its_instant_and_the_last_shows_the_end(tmp_path, options):
    report = render(Glide(), tmp_path / "film.mp4", **SMALL, **options)
    frames = decode(report.path, 30)
    assert len(frames) == report.frames == 91
    expected = np.interp(np.arange(91) / 30, [0, 0.5, 2.5, 3], [-5, 0, 0, 5])
    assert np.abs(centres(frames) - expected).max() < 0.05
    assert psnr(frames, reference(Glide(), **SMALL)) > 35
    stream = probe(report.path)["streams"][0]
    assert (float(stream["start_time"]), float(stream["duration"])) == pytest.approx((0, 91 / 30), abs=1e-3)
    assert int(stream["nb_frames"]) == report.samples == (91 if options.get("constant_rate") else 31)


def test_the_header_comes_first_and_the_report_adds_up(tmp_path):
    report = render(Glide(), tmp_path / "film.mp4", **SMALL)
    data = report.path.read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    assert report.size == len(data)
    assert 0 < report.encoder_seconds < report.seconds
    assert 0 < report.converted_share < 0.1
    assert os.listdir(tmp_path) == ["film.mp4"]


@pytest.mark.parametrize("resolution", [(854, 480), (1920, 1080)])
def test_video_matches_page(tmp_path, resolution):
    class Swatches(Scene):
        def construct(self):
            self.camera.background_color = "#2A9D4B"
            self.add(Square(4, stroke_width=0).set_fill("#D1345B", 1))
            self.wait(0.5)

    path = render(Swatches(), tmp_path / "film.mp4", resolution=resolution).path
    stream = probe(path)["streams"][0]
    tags = [stream[f"color_{name}"] for name in ("space", "range", "primaries", "transfer")]
    assert tags == ["smpte170m", "tv", "bt709", "iec61966-2-1"]
    for frame in decode(path):
        assert np.abs(frame[10, 10, :3] - [0x2A, 0x9D, 0x4B]).max() <= 3
        assert np.abs(frame[resolution[1] // 2, resolution[0] // 2, :3] - [0xD1, 0x34, 0x5B]).max() <= 3


class SlowFade(Scene):
    def construct(self):
        self.play(FadeIn(Square(5, stroke_width=0).set_fill(BLUE, 0.3)), run_time=10, rate_func=linear)


class ThinStrokes(Scene):
    def construct(self):
        lines = [Line(6 * LEFT, 6 * RIGHT, stroke_width=0.3 * n).set_y(n - 3) for n in range(1, 6)]
        self.play(*(line.animate.rotate(0.1).shift(0.2 * RIGHT) for line in lines), run_time=1.5)
        self.remove(lines[0], lines[3])
        self.wait(0.3)


class DrawOrder(Scene):
    def construct(self):
        discs = [Circle(2, color=color, fill_opacity=1).set_x(x) for x, color in enumerate([RED, GREEN, BLUE])]
        self.add(*discs)
        for disc in discs:
            self.play(Dot().set_x(-6).animate.set_y(1), run_time=0.3)
            self.bring_to_front(disc)
        self.wait(0.2)


@pytest.mark.parametrize("scene", [SlowFade, ThinStrokes, DrawOrder])
@pytest.mark.parametrize("options", [{}, {"preset": "medium"}])
def test_skipping_unchanged_blocks_loses_little(tmp_path, scene, options):
    truth = reference(scene(), **SMALL)
    skipped = decode(render(scene(), tmp_path / "skipped.mp4", **SMALL, **options).path, 30)
    analysed = decode(render(scene(), tmp_path / "all.mp4", **SMALL, **options, analyse_all=True).path, 30)
    assert psnr(skipped, truth) > psnr(analysed, truth) - 1

    def block_errors(frames):
        return np.abs(frames - truth)[:, :176, :, :3].reshape(len(truth), 11, 16, 20, 16, 3).mean(axis=(2, 4, 5))

    assert block_errors(skipped).max() < block_errors(analysed).max() + 2 < 16


class Sparse(Scene):
    """Small things come, move and go over a still, coloured ground."""

    def construct(self):
        self.camera.background_color = "#203050"
        self.add(Line(7 * LEFT, 7 * RIGHT).rotate(0.3), Circle(3, color=[RED, GREEN]))
        self.play(Dot(radius=0.5).set_x(-7).animate.set_x(7), FadeIn(Square(1, fill_opacity=1).set_y(-3)))
        self.play(Circle(0.5).set_y(4).animate.set_y(-4), run_time=0.7)


@pytest.mark.parametrize(
    "x264", ["threads=1", "threads=4:lookahead-threads=2", "cabac=0", "weightp=2:subme=7", "slices=3", "bframes=0"]
)
def test_a_decoder_sees_what_the_encoder_saw_and_each_run_gives_the_same_bytes(tmp_path, x264):
    options = {"resolution": (328, 186), "fps": 30, "renderer": "cpu"}
    first = render(Sparse(), tmp_path / "first.mp4", x264=x264, **options).path
    # For a dump x264 works out every pixel, even of the blocks that it passes over in frames that nothing refers to.
    second = render(Sparse(), tmp_path / "second.mp4", x264=f"{x264}:dump-yuv={tmp_path}/seen.yuv", **options).path
    assert planes(second) == (tmp_path / "seen.yuv").read_bytes()
    assert first.read_bytes() == second.read_bytes()


def test_stretches_coded_side_by_side_join_up(tmp_path):
    class Long(Scene):
        def construct(self):
            block = Square(2, stroke_width=0).set_fill(RED, 1).set_x(-6)
            self.play(block.animate.set_x(6), run_time=10, rate_func=linear)

    path = render(Long(), tmp_path / "film.mp4", resolution=(160, 90)).path
    assert np.abs(centres(decode(path, 60)) - np.linspace(-6, 6, 601)).max() < 0.08
    assert sum("K" in packet["flags"] for packet in probe(path, "-show_packets")["packets"]) == 3


def write_tone(path, seconds):
    with wave.open(str(path), "wb") as out:
        out.setparams((1, 2, 48000, 0, "NONE", ""))
        out.writeframes((12000 * np.sin(TAU * 660 * np.arange(48000 * seconds) / 48000)).astype("<i2").tobytes())
    return str(path)


@pytest.mark.parametrize("start", [0, 0.5])
def test_beep_after_silence(tmp_path, start):
    beep = write_tone(tmp_path / "beep.wav", 0.2)

    class Beeps(Scene):
        def construct(self):
            for gap in (1.0, 1.8):
                self.wait(gap)
                self.add_sound(beep)
                self.wait(0.2)
            self.wait(0.4)

    sound = listen(render(Beeps(), tmp_path / "film.mp4", start=start, **SMALL).path)
    loud = np.flatnonzero(np.abs(sound) > 0.1) / 48000 + start
    first, second = loud[loud < 2], loud[loud > 2]
    assert [first[0], first[-1], second[0], second[-1]] == pytest.approx([1, 1.2, 3, 3.2], abs=0.002)


def test_long_sound_has_no_joints(tmp_path):
    tone = write_tone(tmp_path / "tone.wav", 12)

    class Hum(Scene):
        def construct(self):
            self.add_sound(tone)
            self.wait(12)

    sound = listen(render(Hum(), tmp_path / "film.mp4", **SMALL).path)
    expected = 12000 / 32768 * np.sin(TAU * 660 * np.arange(len(sound)) / 48000)
    assert np.abs(sound - expected)[4800 : 11 * 48000 + 24000].max() < 0.03


class Lesson(Scene):
    def construct(self):
        self.next_section("Opening")
        self.add_subcaption("a < b & c\n\nsecond line", duration=1.5)
        self.wait(1)
        self.next_section("Größe")
        self.add(Square(4, fill_opacity=1))
        self.wait(2)
        self.next_section("End")
        self.clear()
        self.wait(0.5)


def test_sections_are_chapters_and_captions_lie_beside(tmp_path):
    chapters = probe(render(Lesson(), tmp_path / "film.mp4", **SMALL).path)["chapters"]
    found = [(float(chapter["start_time"]), chapter["tags"]["title"]) for chapter in chapters]
    assert found == [(0, "Opening"), (1, "Größe"), (3, "End")]
    assert (tmp_path / "film.srt").read_text() == "1\n00:00:00,000 --> 00:00:01,500\na < b & c\nsecond line\n\n"
    vtt = "WEBVTT\n\n00:00:00.000 --> 00:00:01.500\na &lt; b &amp; c\nsecond line\n\n"
    assert (tmp_path / "film.vtt").read_text() == vtt


@pytest.mark.parametrize("part", [{"section": "Größe"}, {"plays": (1, 1)}, {"start": 1, "end": 3}])
def test_a_part_has_its_own_frames_and_no_others(tmp_path, part):
    frames = decode(render(Lesson(), tmp_path / "film.mp4", **SMALL, **part).path, 30)
    assert len(frames) == 60
    assert frames[:, 90, 160].min() > 245
    assert "00:00:00,000 --> 00:00:00,500" in (tmp_path / "film.srt").read_text()


def test_odd_sides_are_made_even_and_portrait_stretches_nothing(tmp_path):
    with pytest.warns(UserWarning, match="182x322"):
        report = render(Lesson(), tmp_path / "film.mp4", resolution=(181, 321), fps=10)
    white = decode(report.path, 10)[15, ..., 0] > 128
    assert white.shape == (322, 182)
    assert white.any(axis=0).sum() == pytest.approx(white.any(axis=1).sum(), abs=1)


def test_a_broadcast_rate_is_exact(tmp_path):
    path = render(Glide(), tmp_path / "film.mov", resolution=(160, 90), fps=30000 / 1001, constant_rate=True).path
    assert probe(path)["streams"][0]["avg_frame_rate"] == "30000/1001"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"preset": "quick"}, "no preset"),
        ({"crf": 60}, "from 0 .* to 51"),
        ({"x264": "nonsense=1"}, "x264 refuses"),
        ({"transparent": True}, "cannot be transparent"),
        ({"start": 9}, "no frame from 9 s"),
        ({"section": "Nowhere"}, "no section 'Nowhere'"),
        ({"plays": (7, None)}, "no play 7"),
        ({"resolution": (9000, 10)}, "8192"),
        ({"resolution": (8192, 8192)}, "over the limit of 139264 macroblocks"),
        ({"fps": 0}, "frame rate"),
    ],
)
def test_what_cannot_be_done_is_refused(tmp_path, options, message):
    with pytest.raises(ValueError, match=message):
        render(Glide(), tmp_path / "film.mp4", **SMALL | options)
    assert not os.listdir(tmp_path)


def test_a_video_of_too_many_frames_is_refused(tmp_path):
    class Day(Scene):
        def construct(self):
            self.wait(20_000)

    with pytest.raises(ValueError, match="over the limit of 10000000 frames"):
        render(Day(), tmp_path / "film.mp4", resolution=(64, 36), fps=1000)


def test_two_threads_export_at_once(tmp_path):
    take = render(Glide(), tmp_path / "film.take").path
    threads = [threading.Thread(target=render, args=(take, tmp_path / f"{n}.mp4"), kwargs=SMALL) for n in (1, 2)]
    for act in (threading.Thread.start, threading.Thread.join):
        list(map(act, threads))
    assert psnr(decode(tmp_path / "1.mp4"), decode(tmp_path / "2.mp4")) > 50
