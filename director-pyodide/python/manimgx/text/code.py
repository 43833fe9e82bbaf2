"""`Code`."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar

from ..assets import locate
from ..color import WHITE, ManimColor
from ..constants import LEFT, RIGHT, UL, UP
from ..geometry import Dot, SurroundingRectangle
from ..mobject import VGroup, VMobject
from .paragraph import Paragraph

if TYPE_CHECKING:
    from pathlib import Path

    from pygments.lexer import Lexer
    from pygments.style import Style

WINDOW_BUTTONS = ("#ff5f56", "#ffbd2e", "#27c93f")
# Set after the first and last lines and then taken away, so that a listing's height does not depend on its letters.
STRUT = " pA1"


class Code(VMobject):
    """A listing coloured by Pygments: its `background`, its `line_numbers` if any, and its `code_lines`.

    Args:
        code_file: A file of source code.
        code_string: The code itself, if there is no file.
        language: One of Pygments' names, such as "python". Without it, the file's name or the code tells.
        formatter_style: One of `get_styles_list()`, or a Pygments style class.
        background: "rectangle", or "window" for one with a title bar.
        background_config: Arguments for the background's `SurroundingRectangle`.
        paragraph_config: Arguments for the `Paragraph` of the code and that of its line numbers.
    """

    default_background_config: ClassVar[dict[str, Any]] = {
        "buff": 0.3,
        "fill_color": None,
        "stroke_color": WHITE,
        "corner_radius": 0.2,
        "stroke_width": 1,
        "fill_opacity": 1,
    }
    default_paragraph_config: ClassVar[dict[str, Any]] = {
        "font": "Monospace",
        "font_size": 24,
        "line_spacing": 0.5,
        "disable_ligatures": True,
    }

    def __init__(
        self,
        code_file: str | Path | None = None,
        code_string: str | None = None,
        language: str | None = None,
        formatter_style: str | type[Style] = "vim",
        tab_width: int = 4,
        add_line_numbers: bool = True,
        line_numbers_from: int = 1,
        background: str = "rectangle",
        background_config: dict[str, Any] | None = None,
        paragraph_config: dict[str, Any] | None = None,
    ) -> None:
        super().__init__()
        if background not in ("rectangle", "window"):
            raise ValueError(f"Unknown background type: {background}. Choose rectangle or window.")
        if code_file is not None:
            code_file = locate(code_file)
            code_string = code_file.read_text(encoding="utf-8-sig")
        if code_string is None:
            raise ValueError("Either a code file or a code string must be specified.")
        style = self.get_pygments_style(formatter_style) if isinstance(formatter_style, str) else formatter_style
        lexer = _lexer(code_string, code_file, language)
        options = {"color": _plain_color(style), **self.default_paragraph_config, **(paragraph_config or {})}
        tokens = list(lexer.get_tokens(code_string.expandtabs(tab_width)))
        lines = "".join(text for _, text in tokens).removesuffix("\n").split("\n")
        self.code_lines, struts = _strutted(lines, options)
        _highlight(self.code_lines, tokens, style)
        struts.stretch_to_fit_width(0).align_to(self.code_lines, LEFT)
        frame = VGroup(self.code_lines, struts)
        if add_line_numbers:
            if style.line_number_color != "inherit":
                options["color"] = style.line_number_color
            numbers = [str(line_numbers_from + index) for index in range(len(lines))]
            self.line_numbers, their_struts = _strutted(numbers, options)
            self.line_numbers.shift((struts.get_top() - their_struts.get_top()) * UP)
            margin = frame.get_left()
            for number in self.line_numbers:
                number.next_to(margin, LEFT, coor_mask=RIGHT)
            frame.add(self.line_numbers)
            self.add(self.line_numbers)
        self.add(self.code_lines)
        box = {**self.default_background_config, **(background_config or {})}
        if box["fill_color"] is None:
            box["fill_color"] = style.background_color
        self.background = _window(frame, box) if background == "window" else SurroundingRectangle(frame, **box)
        self.add_to_back(self.background)

    @classmethod
    def get_styles_list(cls) -> list[str]:
        """The names that `formatter_style` may take."""
        from pygments.styles import get_all_styles

        return list(get_all_styles())

    @classmethod
    def get_pygments_style(cls, name: str) -> type[Style]:
        """The Pygments style of this name, to subclass or to read colours from."""
        from pygments.styles import get_style_by_name

        style: type[Style] = get_style_by_name(name)
        return style


def _lexer(code: str, file: Path | None, language: str | None) -> Lexer:
    from pygments import lexers, util

    if language is not None:
        return lexers.get_lexer_by_name(language)
    try:
        return lexers.guess_lexer_for_filename(file.name, code) if file else lexers.guess_lexer(code)
    except util.ClassNotFound:
        return lexers.get_lexer_by_name("text")


def _plain_color(style: type[Style]) -> ManimColor:
    from pygments.token import Token

    return _color(style, Token.Text) or ManimColor(style.background_color).contrasting()


def _color(style: type[Style], kind: Any) -> ManimColor | None:
    while not style.styles_token(kind):
        kind = kind.parent
    color = style.style_for_token(kind)["color"]
    return ManimColor(f"#{color}") if color else None


def _strutted(lines: list[str], options: dict[str, Any]) -> tuple[Paragraph, VGroup]:
    """The lines, and the struts taken off the first and the last of them."""
    ends = sorted({0, len(lines) - 1})
    lines = [line + STRUT if index in ends else line for index, line in enumerate(lines)]
    paragraph = Paragraph(*lines, **{**options, "disable_ligatures": False})
    struts = VGroup()
    for index in ends:
        struts.add(*paragraph[index].submobjects[-len(STRUT.strip()) :])
        paragraph[index].remove(*struts)
    return paragraph, struts


def _highlight(listing: Paragraph, tokens: list[tuple[Any, str]], style: type[Style]) -> None:
    letters = (letter for line in listing for letter in line)
    colors = {kind: _color(style, kind) for kind in {kind for kind, _ in tokens}}
    for kind, text in tokens:
        for letter in islice(letters, len("".join(text.split()))):
            if (color := colors[kind]) is not None:
                letter.set_color(color)


def _window(frame: VGroup, box: dict[str, Any]) -> SurroundingRectangle:
    buttons = VGroup(*(Dot(radius=0.1, stroke_width=0, color=color) for color in WINDOW_BUTTONS))
    buttons.arrange(RIGHT, buff=0.1).next_to(frame, UP, buff=0.1).align_to(frame, LEFT).shift(0.1 * LEFT)
    window = SurroundingRectangle(VGroup(frame, buttons), **box)
    return window.add(buttons.shift(0.1 * UL))
