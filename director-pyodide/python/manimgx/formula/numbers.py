"""Numbers that can change on every frame."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self, Unpack

from ..animation import Animation
from ..constants import LEFT, RIGHT
from ..mobject import ValueTracker, VGroup, VMobject
from .numerals import ELLIPSIS, Piece, piece
from .tex import MathTex
from .typeset import FontSized

if TYPE_CHECKING:
    from .._engine.stage import Figure
    from ..typing import PointLike, VMobjectOptions
    from .options import NumberOptions

# A number scaled to nothing keeps this font size, so that its height still tells its size.
_SMALLEST_SIZE = 1e-6
# Takes a number's style for a moment, to be copied for each of its characters.
_BLANK = VMobject()


class DecimalNumber(FontSized):
    """A number, with a submobject for each character, then for the ellipsis and the `unit`.

    `unit` is LaTeX; one that starts with ``^`` is raised. When the value changes, `edge_to_fix` stays put.
    `mob_class` makes the characters. Gaps are given in units for each unit of font size.
    """

    def __init__(
        self,
        number: complex = 0,
        num_decimal_places: int = 2,
        mob_class: Callable[[str], VMobject] = MathTex,
        include_sign: bool = False,
        group_with_commas: bool = True,
        digit_buff_per_font_unit: float = 0.001,
        show_ellipsis: bool = False,
        unit: str | None = None,
        unit_buff_per_font_unit: float = 0,
        include_background_rectangle: bool = False,
        edge_to_fix: PointLike = LEFT,
        font_size: float = 48,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        kwargs.setdefault("stroke_width", 0)
        kwargs.setdefault("fill_opacity", 1.0)
        super().__init__(**kwargs)
        self.num_decimal_places, self.mob_class = num_decimal_places, mob_class
        self.include_sign, self.group_with_commas = include_sign, group_with_commas
        self.show_ellipsis, self.unit = show_ellipsis, unit
        self.digit_buff_per_font_unit, self.unit_buff_per_font_unit = digit_buff_per_font_unit, unit_buff_per_font_unit
        self.include_background_rectangle, self.edge_to_fix = include_background_rectangle, edge_to_fix
        self._show(number, font_size)

    def get_value(self) -> Any:
        """The number, unrounded."""
        return self.number

    def set_value(self, number: complex) -> Self:
        """Shows another number, at the present size and in the present style."""
        size, edge = self.font_size, self.get_critical_point(self.edge_to_fix)
        # Measuring rounds; a size that has not changed must not drift.
        self._show(number, self._font_size if abs(size - self._font_size) < 1e-9 * size else size)
        return self.move_to(edge, self.edge_to_fix)

    def increment_value(self, delta_t: complex = 1) -> Self:
        """Adds to the number."""
        return self.set_value(self.get_value() + delta_t)

    def _spell(self, number: complex) -> str:
        if isinstance(number, complex):
            return f"{self._spell_real(number.real, self.include_sign)}{self._spell_real(number.imag, True)}i"
        return self._spell_real(number, self.include_sign)

    def _spell_real(self, number: float, signed: bool) -> str:
        sign, commas, places = "+" * signed, "," * self.group_with_commas, self.num_decimal_places
        if isinstance(number, int) and places == 0:
            return f"{number:{sign}{commas}d}"
        # With z, a number that rounds to zero has no minus sign.
        return f"{float(number):{sign}z{commas}.{places}f}"

    def _show(self, number: complex, size: float) -> None:
        characters = self._spell(number)
        pieces = [piece(character, self.mob_class) for character in characters]
        if self.show_ellipsis:
            pieces.append(piece(ELLIPSIS, MathTex))
        if self.unit is not None:
            pieces.append(piece(self.unit, MathTex))
        self.number, self._font_size = number, max(size, _SMALLEST_SIZE)
        self._place(characters, pieces)
        if self.include_background_rectangle:
            self.add_background_rectangle()
        self.initial_height = self.height

    def _place(self, characters: str, pieces: list[Piece]) -> None:
        size, gap = self._font_size, self.digit_buff_per_font_unit
        unit_gap = self.unit_buff_per_font_unit if self.unit is not None else 0
        _, widths, heights = zip(*pieces)
        top, x = max(heights) / 2, -(sum(widths) + gap * (len(pieces) - 1) + unit_gap) / 2
        placed: list[Figure] = []
        for index, (figures, width, height) in enumerate(pieces):
            character, y = characters[index : index + 1], -top
            if character == "-":
                y += heights[index + 1] / 2 - height
            elif character == ",":
                y -= height / 2
            elif not character and self.unit is not None and index == len(pieces) - 1:
                x += unit_gap
                y = top - height if self.unit.startswith("^") else y
            for figure in figures:
                placed.append(figure.placed(size, 0, 0, size, x * size, y * size))
            x += width + gap
        # The members are new ones, since an animation under way may still move the old.
        blank = _BLANK.match_style(self, family=False)
        blank.z_index = self.z_index
        members = blank._stamp(placed)
        for index, (figures, _, _) in enumerate(pieces):
            if len(figures) != 1:
                members[index : index + len(figures)] = [VGroup(*members[index : index + len(figures)])]
        self.submobjects = [*members]


class Integer(DecimalNumber):
    """A number shown without decimals."""

    def __init__(self, number: float = 0, num_decimal_places: int = 0, **kwargs: Unpack[NumberOptions]) -> None:
        super().__init__(number, num_decimal_places, **kwargs)

    def get_value(self) -> int:
        """The number, rounded."""
        return round(self.number.real)


class Variable(VMobject):
    """Shows ``label = value``. The `value` follows `tracker`; a `label` that is a string is LaTeX."""

    def __init__(
        self,
        var: float,
        label: str | VMobject,
        var_type: type[DecimalNumber] = DecimalNumber,
        num_decimal_places: int = 2,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        super().__init__(**kwargs)
        self.label = MathTex(label) if isinstance(label, str) else label
        self.label.add(MathTex("=").next_to(self.label, RIGHT))
        self.tracker = tracker = ValueTracker(var)
        self.value = var_type(var) if issubclass(var_type, Integer) else var_type(var, num_decimal_places)
        self.value.add_updater(lambda value: value.set_value(tracker.get_value())).next_to(self.label, RIGHT)
        self.add(self.label, self.value)


class ChangingDecimal(Animation):
    """Gives a number the value of `number_update_func`, which is called with the eased progress."""

    def __init__(
        self,
        decimal_mob: DecimalNumber,
        number_update_func: Callable[[float], complex],
        suspend_mobject_updating: bool = False,
        **kwargs: Any,
    ) -> None:
        self.check_validity_of_input(decimal_mob)
        self.number_update_func = number_update_func
        super().__init__(decimal_mob, suspend_mobject_updating=suspend_mobject_updating, **kwargs)

    def check_validity_of_input(self, decimal_mob: DecimalNumber) -> None:
        """Refuses anything but a `DecimalNumber`."""
        if not isinstance(decimal_mob, DecimalNumber):
            raise TypeError(f"{type(self).__name__} needs a DecimalNumber, not a {type(decimal_mob).__name__}.")

    def interpolate_mobject(self, alpha: float) -> None:
        """Shows the value for this much progress."""
        self.mobject.set_value(self.number_update_func(self.rate_func(alpha)))


class ChangeDecimalToValue(ChangingDecimal):
    """Counts from a number's present value to `target_number`."""

    def __init__(self, decimal_mob: DecimalNumber, target_number: complex, **kwargs: Any) -> None:
        self.check_validity_of_input(decimal_mob)
        start = decimal_mob.number
        super().__init__(decimal_mob, lambda alpha: (1 - alpha) * start + alpha * target_number, **kwargs)
