"""Films as files: videos, GIFs, stills, takes and pages."""

from manimgx.export.options import Options, Report
from manimgx.export.rendering import render

__all__ = ["Options", "Report", "render"]
