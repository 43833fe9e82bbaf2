"""What Manim's `config` asks of an export, and where Manim puts a file that has been given no place."""

import os
import sys
from pathlib import Path

from manimgx.configuration import config
from manimgx.export.options import HONOURED, Options, format_of, refuse


def configured(path: Path) -> Options:
    """The options that the configuration stands for, in writing this file."""
    drawn = "resolution" in HONOURED[format_of(path)]
    options: Options = {"transparent": True} if config.transparent and drawn else {}
    first, last = config.from_animation_number, config.upto_animation_number
    if first > 0 or 0 <= last < float("inf"):
        options["plays"] = (int(first), int(last) if 0 <= last < float("inf") else None)
    return options


def default_path(scene: str, *, still: bool = False) -> Path:
    """`media/videos/FILE/1080p60/SCENE.mp4`, or under `media/images/FILE/` for pictures."""
    name = Path(config.output_file or scene)
    ending = name.suffix[1:].lower()
    if ending in HONOURED:
        name = name.with_suffix("")
    elif still or config.save_last_frame:
        ending = "svg" if config.format == "svg" else "png"
    else:
        ending = config.format if config.format not in (None, "auto") else "mov" if config.transparent else "mp4"
    if ending == "webm":
        raise refuse("manimgx writes no WebM. For the web use .mp4 or .html, and for transparency .mov.")
    if ending == "png-sequence":
        name, ending = name.with_name(f"{name.name}%0{config.zero_pad}d"), "png"
    quality = f"{config.pixel_height}p{config.frame_rate:g}"
    folder = config.images_dir if ending in ("png", "svg") else config.video_dir
    fields = {"media_dir": config.media_dir, "module_name": Path(config.input_file).stem, "scene_name": scene}
    return Path(folder.format(quality=quality, **fields), f"{name}.{ending}")


def show(path: Path) -> None:
    """Open a file, or the folder of a sequence, in the user's own program for it."""
    import subprocess

    path = path.absolute().parent if format_of(path) == "pictures" else path.absolute()
    if sys.platform == "win32":
        os.startfile(path)
        return
    opener, quiet = "open" if sys.platform == "darwin" else "xdg-open", subprocess.DEVNULL
    try:
        subprocess.Popen([opener, path], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
    except FileNotFoundError:
        print(f"Warning: {path} cannot be opened, as there is no {opener}.", file=sys.stderr)
