"""What the command line accepts: our own flags, and those that Manim's users already type."""

from __future__ import annotations

import re
from argparse import SUPPRESS, Action, ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

QUALITIES = {
    "l": (854, 480, 15),
    "m": (1280, 720, 30),
    "h": (1920, 1080, 60),
    "p": (2560, 1440, 60),
    "k": (3840, 2160, 60),
}

OVERVIEW = """\
Manim films for the web. FILE is a scene's .py or a recorded .take.

commands:
  render    write a video, a picture, a take or a page (the default command)
  preview   play a scene, and again each time its file is saved
  inspect   print a film's timeline, and find text that overlaps or is cut off

examples:
  manimgx render scene.py -o film.mp4            1920x1080 at 60 fps
  manimgx render scene.py Intro -o film.take     for <manimgx-player>
  manimgx render film.take -o still.png --at 2.5
  manimgx -pql scene.py Intro                    as with Manim: a quick draft, then open it
  manimgx preview scene.py

`manimgx COMMAND --help` lists a command's options."""

FORMATS = """\
OUT's ending picks the format:
  .mp4       H.264, with sound and chapters; captions go beside it as .srt and .vtt
  .mov       the same for editors; with -t, lossless and transparent
  .gif       at most 50 fps
  .png .svg  one picture (--at); a name such as frames/%04d.png gives every frame
  .take      the film itself, for <manimgx-player> and for rendering again
  .html      one page that plays offline
Without -o, files go under media/, where Manim puts them."""


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*(\d+)\s*[x,;×-]\s*(\d+)\s*", text, re.IGNORECASE)):
        raise ArgumentTypeError(f"{text!r} is not a size such as 1920x1080")
    width, height = int(match[1]), int(match[2])
    if not (0 < width <= 8192 and 0 < height <= 8192):
        raise ArgumentTypeError(f"each side must be from 1 to 8192 pixels, not {text}")
    return width, height


def _rate(text: str) -> float:
    if not (match := re.fullmatch(r"(\d*\.?\d+)(?:/([1-9]\d*))?", text)):
        raise ArgumentTypeError(f"{text!r} is not a frame rate such as 30 or 30000/1001")
    if not 0.1 <= (rate := float(match[1]) / float(match[2] or 1)) <= 1000:
        raise ArgumentTypeError(f"the frame rate must be from 0.1 to 1000, not {text}")
    return rate


def _seconds(text: str) -> float:
    if not (match := re.fullmatch(r"(?:(\d+):)?(\d+\.?\d*|\.\d+)s?", text)):
        raise ArgumentTypeError(f"{text!r} is not a time such as 2.5 or 1:30")
    return 60 * int(match[1] or 0) + float(match[2])


def _instant(text: str) -> float | Literal["end"]:
    return "end" if text == "end" else _seconds(text)


def _plays(text: str) -> tuple[int, int | None]:
    if not (match := re.fullmatch(r"(\d+)(?:[,;-](\d+))?", text)):
        raise ArgumentTypeError(f"{text!r} is not a play's number, or two such as 3,5")
    return int(match[1]), int(match[2]) if match[2] else None


def _setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name and equals):
        raise ArgumentTypeError(f"{text!r} is not NAME=VALUE")
    return name, value


def _command(name: str, description: str, epilog: str | None = None) -> ArgumentParser:
    usage = "%(prog)s FILE [SCENE] [options]"
    parser = ArgumentParser(f"manimgx {name}", usage, description, epilog, formatter_class=RawDescriptionHelpFormatter)
    parser.set_defaults(command=name)
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a scene's .py, or a .take")
    add("scenes", nargs="*", metavar="SCENE", help="which of the file's scenes, if it has several")
    add("-r", "--resolution", type=_size, metavar="WxH", help="the size in pixels (default: 1920x1080)")
    add("--fps", "--frame_rate", type=_rate, metavar="N", help="frames a second (default: 60)")
    qualities = ", ".join(f"{letter} {height}p{fps}" for letter, (_, height, fps) in QUALITIES.items())
    add("-q", "--quality", type=str.lower, choices=QUALITIES, help=qualities)
    add("--set", type=_setting, action="append", default=[], metavar="NAME=VALUE", help="a parameter of the scene")
    renderers = ["auto", "cpu", "gpu", "cairo", "opengl"]
    add("--renderer", choices=renderers, metavar="{auto,cpu,gpu}", help="what draws (default: auto)")
    return parser


def _render() -> ArgumentParser:
    parser = _command("render", "Write a scene or a take to a file.", FORMATS)
    add = parser.add_argument
    add("-o", "--output", "--output_file", metavar="OUT", help="the file to write")
    add("-t", "--transparent", action="store_true", help="leave the background out")
    add("-p", "--preview", action="store_true", help="open the file afterwards")
    add("--slides", action="store_true", help="make an .html a presentation")
    add("--json", action="store_true", help="report as JSON")

    add = parser.add_argument_group("a part of the film").add_argument
    add("--at", type=_instant, metavar="SECONDS|end", help="the instant that a picture shows (default: end)")
    add("--from", dest="start", type=_seconds, metavar="SECONDS", help="start here")
    add("--to", dest="end", type=_seconds, metavar="SECONDS", help="stop before this")
    add("--section", metavar="NAME", help="only this section")
    add("-n", "--from_animation_number", dest="plays", type=_plays, metavar="A[,B]", help="only these plays, from 0")

    add = parser.add_argument_group("H.264").add_argument
    add("--preset", metavar="NAME", help="one of x264's, from ultrafast to placebo")
    add("--crf", type=float, metavar="N", help="quality, from 0 (lossless) to 51")
    add("--x264", metavar="OPTIONS", help="more of x264's options, as in bframes=0:ref=2")
    add("--constant-rate", action="store_true", help="store every frame of a hold, for video editors")

    add = parser.add_argument_group("as in Manim").add_argument
    formats = ["auto", "none", "mp4", "mov", "gif", "png", "png-sequence", "svg", "take", "html", "webm"]
    add("--format", type=str.lower, choices=formats, metavar="FORMAT", help="an ending, or png-sequence")
    add("-s", "--save_last_frame", action="store_true", help="only the last picture, as PNG")
    add("-a", "--write_all", action="store_true", help="every scene of the file")
    add("--media_dir", metavar="DIR", help="where files go without -o (default: media)")
    add("--save_sections", action="store_true", help="also a video of each section")
    add("--dry_run", action="store_true", help="run the scene and write nothing")
    add("-0", "--zero_pad", type=int, choices=range(10), metavar="N", help="digits in a frame's number")
    add("--seed", type=int, metavar="N", help="seed Python's and numpy's random numbers")
    add("--progress_bar", choices=["display", "leave", "none"], metavar="none", help="hide the bar")
    add("-v", "--verbosity", type=str.upper, choices=["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"],
        metavar="LEVEL", help="warning or error says less")  # fmt: skip
    # These ask for what is so already: there is no cache, no check for updates and no LaTeX to clean up after.
    add("--disable_caching", "--flush_cache", "--silent", "--no_latex_cleanup", action="store_true", help=SUPPRESS)
    return parser


def _preview() -> ArgumentParser:
    parser = _command("preview", "Play a scene, and again each time its file is saved.")
    parser.add_argument("--web", action="store_true", help="play in a browser, not in a window")
    parser.add_argument("--port", type=int, default=0, help="for --web (default: any that is free)")
    return parser


def _inspect() -> ArgumentParser:
    parser = _command("inspect", "Print a film's timeline, and find text that overlaps or leaves the frame.")
    add = parser.add_argument
    add("--json", action="store_true", help="print it as JSON")
    add("--storyboard", type=Path, metavar="OUT.png", help="write a sheet with a picture of the end of each play")
    add("--strict", action="store_true", help="exit with 1 if any text overlaps or leaves the frame")
    return parser


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from manimgx import __version__

        print(f"manimgx {__version__}")
        parser.exit()


def parse(argv: Sequence[str]) -> Namespace:
    """The arguments of a command. Without a command's name, they are `render`'s."""
    commands = {"render": _render, "preview": _preview, "inspect": _inspect}
    if not argv or argv[0] in ("-h", "--help", "help", "--version"):
        usage = "manimgx [COMMAND] FILE [SCENE] [options]"
        top = ArgumentParser("manimgx", usage, OVERVIEW, formatter_class=RawDescriptionHelpFormatter)
        top.add_argument("--version", action=_Version, nargs=0, help="print the version and exit")
        top.parse_args(["--version" if "--version" in argv else "--help"])
    name, rest = (argv[0], argv[1:]) if argv[0] in commands else ("render", argv)
    parser = commands[name]()
    arguments = parser.parse_intermixed_args(rest)
    if name != "render" and len(arguments.scenes) > 1:
        parser.error("name one scene")
    if arguments.renderer in ("cairo", "opengl"):
        parser.error(f"there is no {arguments.renderer} renderer: leave --renderer out, or choose cpu or gpu")
    return arguments
