"""The window's own process, which `Window` starts: TITLE WIDTH HEIGHT RENDERER."""

import json
import sys
from pathlib import Path

from manimgx._engine import window

title, width, height, renderer = sys.argv[1:]
try:
    window.run(title, (int(width), int(height)), renderer, Path(__file__).parents[1] / "fonts")
except RuntimeError as error:
    print(json.dumps({"error": str(error)}))
    sys.exit(1)
