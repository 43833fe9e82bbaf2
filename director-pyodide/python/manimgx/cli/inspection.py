"""`manimgx inspect`."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from contextlib import redirect_stdout
from typing import Any

from manimgx._engine.video import Film
from manimgx.cli import layout, source, storyboard
from manimgx.cli.progress import Bar
from manimgx.export import writers

_COMPLAINTS = {
    "overlap": "{} overlaps {}",
    "cut off": "{} is cut off by the frame",
    "outside": "{} is outside the frame",
}


def run(arguments: Namespace) -> int:
    source.configure(arguments)
    problems: list[layout.Problem] = []
    # What the scene prints must not get into the report.
    with redirect_stdout(sys.stderr), Bar(arguments.file.name) as bar:
        if source.is_take(arguments):
            film = writers.read(source.recorded(arguments), bar)
        else:
            film = writers.read(source.recording(layout.watched(source.scenes(arguments)[0], problems), arguments), bar)
    if arguments.storyboard:
        storyboard.write(film, arguments.storyboard)
    facts = _facts(film, None if source.is_take(arguments) else problems)
    print(json.dumps(facts, indent=2) if arguments.json else "\n".join(_lines(facts)))
    return 1 if facts["failure"] or (arguments.strict and problems) else 0


def _facts(film: Film, problems: list[layout.Problem] | None) -> dict[str, Any]:
    outline = film.outline()

    def named(names: str, rows: list[Any]) -> list[dict[str, Any]]:
        return [dict(zip(names.split(), row, strict=True)) for row in rows]

    def line_at(time: float) -> int | None:
        return next((line for _, end, _, line in outline["plays"] if end >= time - 1e-6), None)

    return {
        "scene": outline["scene"],
        "duration": film.duration,
        "resolution": outline["size"],
        "fps": outline["fps"],
        "plays": named("start end label line", outline["plays"]),
        "sections": named("start name", outline["sections"]),
        "captions": named("start end text", outline["captions"]),
        "sounds": [{"start": start} for start in outline["sounds"]],
        "problems": problems and named("kind time texts line", [(*each, line_at(each.time)) for each in problems]),
        "failure": outline["failure"] and named("message file line", [outline["failure"]])[0],
    }


def _lines(facts: dict[str, Any]) -> list[str]:
    def where(item: dict[str, Any]) -> str:
        return f" (line {item['line']})" if item["line"] else ""

    def quoted(text: str) -> str:
        words = " ".join(text.split())
        return f'"{words if len(words) <= 50 else words[:49] + "…"}"'

    events = [(each["start"], f"section {quoted(each['name'])}") for each in facts["sections"]]
    for number, play in enumerate(facts["plays"]):
        events.append(
            (play["start"], f"  {number:>3}  {play['label']}, {play['end'] - play['start']:g} s{where(play)}")
        )
    events += [(each["start"], f"       caption {quoted(each['text'])}") for each in facts["captions"]]
    events += [(each["start"], "       sound") for each in facts["sounds"]]
    width, height = facts["resolution"]
    lines = [f"{facts['scene'] or 'Film'}: {facts['duration']:g} s, {width}x{height}, {facts['fps']:g} fps", ""]
    lines += [f"{time:8.2f}  {event}" for time, event in sorted(events, key=lambda event: event[0])] + [""]
    if facts["failure"]:
        lines.append(f"The scene failed{where(facts['failure'])}: {facts['failure']['message']}")
    if facts["problems"] is None:
        return [*lines, "A take does not say what is text: inspect the scene's .py to check its layout."]
    for problem in facts["problems"]:
        complaint = _COMPLAINTS[problem["kind"]].format(*map(quoted, problem["texts"]))
        lines.append(f"At {problem['time']:.2f} s{where(problem)}: {complaint}.")
    return lines if facts["problems"] else [*lines, "No text overlaps or leaves the frame."]
