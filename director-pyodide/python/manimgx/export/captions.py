"""Captions as SubRip and WebVTT files."""

import html
from collections.abc import Iterable
from pathlib import Path

Caption = tuple[float, float, str]


def write(captions: Iterable[Caption], start: float, length: float, video: Path) -> None:
    """Put beside a video the captions of the stretch of film that it shows, if there are any."""
    moved = ((max(begin - start, 0), min(end - start, length), _lines(text)) for begin, end, text in sorted(captions))
    shown = [(begin, end, text) for begin, end, text in moved if end - begin >= 0.001 and text]
    if not shown:
        return
    srt = (f"{n}\n{_span(begin, end, ',')}\n{text}\n\n" for n, (begin, end, text) in enumerate(shown, 1))
    vtt = (f"{_span(begin, end, '.')}\n{html.escape(text, quote=False)}\n\n" for begin, end, text in shown)
    video.with_suffix(".srt").write_text("".join(srt), encoding="utf-8")
    video.with_suffix(".vtt").write_text("WEBVTT\n\n" + "".join(vtt), encoding="utf-8")


def _lines(text: str) -> str:
    # In both formats a blank line ends a caption.
    return "\n".join(line for line in text.splitlines() if line.strip())


def _span(begin: float, end: float, point: str) -> str:
    stamps = (divmod(round(seconds * 1000), 1000) for seconds in (begin, end))
    return " --> ".join(f"{s // 3600:02}:{s // 60 % 60:02}:{s % 60:02}{point}{ms:03}" for s, ms in stamps)
