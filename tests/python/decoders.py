"""What independent readers, ffmpeg and ffprobe, make of a file."""

import json
import subprocess

import numpy as np

import manimgx.export


def probe(path, *flags):
    command = ["ffprobe", "-v", "error", "-of", "json", "-show_streams", "-show_format", "-show_chapters", *flags, path]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def _ffmpeg(path, *flags):
    run = subprocess.run(["ffmpeg", "-v", "error", "-i", path, *flags, "-"], capture_output=True, check=True)
    assert not run.stderr
    return run.stdout


def decode(path, fps=None):
    """The stored pictures as RGBA, or what is on show `fps` times a second."""
    stream = probe(path)["streams"][0]
    filters = ["scale=flags=accurate_rnd+full_chroma_int", *([f"fps={fps}"] if fps else [])]
    raw = _ffmpeg(path, "-vf", ",".join(filters), "-vsync", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba")
    return np.frombuffer(raw, np.uint8).reshape(-1, stream["height"], stream["width"], 4).astype(np.int16)


def planes(path):
    """The stored pictures exactly as decoded."""
    return _ffmpeg(path, "-vsync", "passthrough", "-f", "rawvideo")


def listen(path):
    """The left channel, at 48 kHz."""
    return np.frombuffer(_ffmpeg(path, "-map", "0:a", "-f", "f32le"), np.float32)[::2]


def reference(scene, **options):
    """The renderer's own frames."""
    frames = []
    manimgx.export.render(scene, frames=frames.append, renderer="cpu", **options)
    return np.array(frames, np.int16)


def psnr(a, b):
    return 10 * np.log10(255**2 / max(np.mean(np.square(a[..., :3] - b[..., :3], dtype=float)), 1e-9))
