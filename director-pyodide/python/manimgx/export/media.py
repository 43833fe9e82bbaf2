"""What Manim's `config` asks of an export, and where Manim puts a file that has been given no place."""

from pathlib import Path

from manimgx.config import config
from manimgx.export.options import HONOURED, Options, refuse


def configured() -> Options:
    """The options that the configuration stands for."""
    options: Options = {"transparent": True} if config.transparent else {}
    first, last = config.from_animation_number, config.upto_animation_number
    if first > 0 or 0 <= last < float("inf"):
        options["plays"] = (int(first), int(last) if 0 <= last < float("inf") else None)
    return options


def default_path(scene: str, *, digits: int = 4, still: bool = False) -> Path:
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
        name, ending = name.with_name(f"{name.name}%{f'0{digits}' if digits else ''}d"), "png"
    module, media = Path(config.input_file or "").stem, Path(config.media_dir)
    quality = f"{config.pixel_height}p{config.frame_rate:g}"
    folder = media / "images" / module if ending in ("png", "svg") else media / "videos" / module / quality
    return folder / f"{name}.{ending}"
