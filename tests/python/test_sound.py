"""Sound files as ordinary tools save them."""

import subprocess

import pytest

from manimgx._engine import sound

FORMATS = {
    "wav": "-c:a pcm_s24le",
    "aiff": "",
    "mp3": "",
    "flac": "-ac 6",
    "ogg": "-c:a libvorbis",
    "opus": "-c:a libopus -ac 6",
    "webm": "-c:a libopus",
    "m4a": "-c:a aac",
}


@pytest.mark.parametrize("ending", FORMATS)
def test_each_format_lasts_as_long_as_its_sound(tmp_path, ending):
    file = tmp_path / f"tone.{ending}"
    tone = ["-f", "lavfi", "-i", "sine=440:duration=0.5:sample_rate=44100"]
    subprocess.run(["ffmpeg", "-v", "error", *tone, *FORMATS[ending].split(), file], check=True)
    # AAC and WebM fill their last packet with silence.
    assert 0.499 <= sound.check(file.read_bytes()) <= (0.522 if ending in ("m4a", "webm") else 0.501)


@pytest.mark.parametrize("file", [b"", b"<svg/>", b"RIFF\0\0\0\0WAVE"])
def test_anything_else_is_refused(file):
    with pytest.raises(ValueError, match="not a WAV"):
        sound.check(file)
