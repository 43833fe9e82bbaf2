"""Watching a film as it is written: in a window, or in a browser."""

from manimgx.preview.rehearsal import main
from manimgx.preview.screen import Cut, ScreenError
from manimgx.preview.window import Window

__all__ = ["Cut", "ScreenError", "Window", "main"]
