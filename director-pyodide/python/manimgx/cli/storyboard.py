"""One picture of a whole film: a sheet with the end of each play."""

from __future__ import annotations

import math
from pathlib import Path

import numpy as np

from manimgx import LEFT, Scene, Text, config
from manimgx._engine.video import Film, png
from manimgx.export import writers
from manimgx.export.options import Cut, refuse
from manimgx.export.staging import staged

_MOST, _COLUMNS = 48, 4
_SIDE, _GAP, _LABEL = 480, 12, 26
"""In pixels: a panel's longer side, the space between panels, and the strip for each one's label."""


def write(film: Film, path: Path) -> None:
    """Of a film with very many plays, the sheet has an even selection."""
    if path.suffix.lower() != ".png":
        raise refuse(f"Cannot write {path.name}: a storyboard's ending must be .png.")
    outline = film.outline()
    panels = [(end, f"{number}  {label}") for number, (_, end, label, _) in enumerate(outline["plays"])]
    panels = panels or [(film.duration, "")]
    panels = [panels[round(index)] for index in np.linspace(0, len(panels) - 1, min(len(panels), _MOST))]
    width, height = (max(round(side * _SIDE / max(outline["size"])), 1) for side in outline["size"])
    columns = min(len(panels), _COLUMNS)
    step = np.array([width + _GAP, height + _LABEL + _GAP])
    corners = [_GAP + step * (index % columns, index // columns) for index in range(len(panels))]
    across, down = (_GAP + step * (columns, math.ceil(len(panels) / columns))).tolist()

    class Labels(Scene):
        def construct(self) -> None:
            self.camera.background_color = "#303030"
            pixel = max(config.frame_width / across, config.frame_height / down)
            for (x, y), (time, label) in zip(corners, panels, strict=True):
                words = f"{time:.2f} s   {label}"[: max(width // 8, 8)]
                place = [(x - across / 2) * pixel, (down / 2 - y - height - _LABEL / 2) * pixel, 0]
                self.add(Text(words, color="#FFFFFF").scale(21 * pixel).move_to(place, aligned_edge=LEFT))

    labels = writers.read(Labels().record)
    sheet = labels.pixels(Cut((across, down), renderer="cpu"), 0)
    for (x, y), (time, _) in zip(corners, panels, strict=True):
        # What is added as a play ends belongs to the next.
        panel = film.pixels(Cut((width, height), renderer="cpu"), time if time >= film.duration else time - 1e-6)
        sheet[y : y + height, x : x + width, :3] = panel[..., :3] * (panel[..., 3:] / 255)
    with staged(path.resolve()) as folder:
        (folder / path.resolve().name).write_bytes(png(sheet.tobytes(), (across, down)))
