"""`manimgx preview`."""

from argparse import Namespace

from manimgx import preview
from manimgx.cli.arguments import QUALITIES


def run(arguments: Namespace) -> int:
    quality = QUALITIES.get(arguments.quality)
    return preview.main(
        arguments.file,
        arguments.scenes[0] if arguments.scenes else None,
        web=arguments.web,
        port=arguments.port,
        renderer=arguments.renderer or "auto",
        size=arguments.resolution or (quality[:2] if quality else None),
        fps=arguments.fps or (quality[2] if quality else None),
        parameters=dict(arguments.set) or None,
    )
