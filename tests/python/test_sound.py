"""Sound files as ordinary tools save them."""

import subprocess

import numpy as np
import pytest
from decoders import listen
from filming import scene_of

from manimgx import tempconfig
from manimgx._engine import sound

COVER = "-f lavfi -i color=red:32x32:d=0.04 -map 0 -map 1 -c:v mjpeg -disposition:v attached_pic"
FILES = {
    "8-bit.wav": "-c:a pcm_u8 -ar 11025",
    "24-bit.WAV": "-c:a pcm_s24le -ac 2 -ar 96000",
    "32-bit.wav": "-c:a pcm_s32le -ar 37801",
    "float 5.1.wav": "-c:a pcm_f32le -af pan=5.1|c0=c0|c1=c0|c2=c0|c4=c0|c5=c0",
    "double.wav": "-c:a pcm_f64le",
    "telephone.wav": "-c:a pcm_mulaw -ar 8000",
    "sound.aiff": "",
    "café.MP3": COVER,
    "varying.mp3": "-q:a 4 -ar 22050",
    "7.1.flac": "-af pan=7.1|c0=c0|c1=c0|c2=c0|c4=c0|c5=c0|c6=c0|c7=c0",
    "vorbis.ogg": "-c:a libvorbis",
    "5.1.opus": "-c:a libopus -af pan=5.1|c0=c0|c1=c0|c2=c0|c4=c0|c5=c0",
    "opus.webm": "-c:a libopus",
    "opus.mp4": "-c:a libopus -strict -2",
    "cover.m4a": f"{COVER} -c:a aac",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Each file holds half a second of 440 Hz, at half of full scale."""
    folder = tmp_path_factory.mktemp("mes sons é")
    for name, flags in FILES.items():
        tone = ["-f", "lavfi", "-i", "aevalsrc=0.5*sin(880*PI*t):d=0.5:s=44100"]
        subprocess.run(["ffmpeg", "-v", "error", *tone, *flags.split(), folder / name], check=True)
    return folder


@pytest.mark.parametrize("name", FILES)
def test_each_file_lasts_as_long_as_its_sound(folder, name):
    # MP4 and WebM fill their last packet with silence.
    assert 0.499 <= sound.check((folder / name).read_bytes()) <= (0.524 if name.endswith(("4a", "p4", "bm")) else 0.501)


def test_each_file_is_heard_in_time_and_in_tune(folder):
    def construct(scene):
        for name in FILES:
            scene.add_sound(folder / name)
            scene.wait(0.6)

    with tempconfig({"frame_size": (64, 36)}):
        scene_of(construct)().render(folder / "all.mp4")
    heard = listen(folder / "all.mp4")[: 28_800 * len(FILES)].reshape(len(FILES), -1)
    middle = np.arange(2400, 21_600)
    # The share of the tone that is in phase: a millisecond's delay would turn it to less than nothing.
    levels = 2 * (heard[:, middle] * np.sin(2 * np.pi * 440 * middle / 48_000)).mean(axis=1)
    assert [name for name, level in zip(FILES, levels) if not 0.33 < level < 0.55] == []
    assert np.abs(heard[:, 26_400:27_600]).max() < 0.02


@pytest.mark.parametrize("file", [b"", b"<svg/>", b"RIFF\0\0\0\0WAVE"])
def test_anything_else_is_refused(file):
    with pytest.raises(ValueError, match="not a WAV"):
        sound.check(file)


def test_a_codec_that_we_lack_is_told_from_a_file_that_is_no_sound(tmp_path):
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=0.1", "-c:a", "alac", tmp_path / "a.m4a"])
    with pytest.raises(ValueError, match="save it as WAV"):
        sound.check((tmp_path / "a.m4a").read_bytes())
