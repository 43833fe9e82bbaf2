"""Where the parts of a formula lie in its source."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

_BRACE_OR_ESCAPE = r"\\.|%.*|[{}]"
_FENCE = r"\\(left|right)(?![a-zA-Z])"


def split_groups(source: str) -> list[str]:
    """Splits off each ``{{ group }}`` that starts the string or follows a space, and drops empty pieces."""
    if "{{" not in source:
        return [source] if source else []
    pieces, start, opened, depth = [], 0, None, 0
    for match in re.finditer(r"\\.|[{}]", source):
        at = match.start()
        if at < start or (opened is not None and at < opened + 2):
            continue
        if opened is None:
            if source.startswith("{{", at) and (at == 0 or source[at - 1].isspace()):
                opened = at
        elif depth > 0 or match[0] != "}":
            depth += {"{": 1, "}": -1}.get(match[0], 0)
        else:
            # A single brace closed it, as in `{{a}+b}`: those were TeX's own groups.
            if source.startswith("}}", at):
                pieces += [source[start:opened], source[opened + 2 : at]]
                start = at + 2
            opened = None
    return [piece for piece in (*pieces, source[start:]) if piece]


def join(parts: Sequence[str], separator: str) -> tuple[str, list[int]]:
    """The parts as one source, and where each starts in it."""
    starts: list[int] = []
    pieces, length, before = [], 0, ""
    for part in parts:
        glue = separator if starts else ""
        # A command at the end of one part must not swallow the start of the next.
        if not glue and re.search(r"(?<!\\)\\[a-zA-Z]+$", before):
            glue = "{}" if part[0].isspace() else " "
        elif not glue and before.endswith("\\\\") and part[0] in "[*":
            glue = " {}"
        starts.append(length + len(glue))
        pieces += [glue, part]
        length, before = starts[-1] + len(part), part
    return "".join(pieces), starts


def balance(source: str) -> tuple[str, int]:
    """Closes what a fragment leaves open. Returns it, and how many characters were put before it."""
    fences = re.findall(_FENCE, source)
    if 2 * fences.count("left") != len(fences):
        source = re.sub(_FENCE, lambda match: "\\big".ljust(len(match[0])), source)
    tokens = re.findall(_BRACE_OR_ESCAPE, source)
    surplus = tokens.count("{") - tokens.count("}")
    return "{" * -surplus + source + "}" * surplus, max(-surplus, 0)


def occurrences(keys: Iterable[str], parts: Sequence[str], starts: Sequence[int]) -> list[tuple[str, int, int]]:
    """Each key's places, with no two overlapping: the earlier wins, and then the longer."""
    pattern = "|".join(map(re.escape, sorted(filter(None, keys), key=len, reverse=True)))
    if not pattern:
        return []
    matches = ((start, match) for part, start in zip(parts, starts) for match in re.finditer(pattern, part))
    return [(match[0], start + match.start(), start + match.end()) for start, match in matches]
