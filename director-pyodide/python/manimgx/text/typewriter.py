"""Animations that show text a letter or a word at a time."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import numpy as np

from ..animation import ShowIncreasingSubsets, Succession
from ..configuration import config
from ..constants import RIGHT
from ..maths.rate_functions import linear
from ..mobject import Mobject, VGroup
from .lettering import Lettering

if TYPE_CHECKING:
    from ..scene import Scene


class AddTextLetterByLetter(ShowIncreasingSubsets):
    """Shows a text's letters one after the other, `time_per_char` seconds apart unless `run_time` is given."""

    def __init__(
        self,
        text: Mobject,
        suspend_mobject_updating: bool = False,
        int_func: Callable[[float], float] = np.ceil,
        rate_func: Callable[[float], float] = linear,
        time_per_char: float = 0.1,
        run_time: float | None = None,
        reverse_rate_function: bool = False,
        introducer: bool = True,
        **kwargs: Any,
    ) -> None:
        if not text.family_members_with_points():
            raise ValueError(f"The text mobject {text} does not seem to contain any characters.")
        self.time_per_char = time_per_char
        super().__init__(
            text,
            suspend_mobject_updating=suspend_mobject_updating,
            int_func=int_func,
            rate_func=rate_func,
            run_time=max(1 / config.frame_rate, time_per_char) * len(text) if run_time is None else run_time,
            reverse_rate_function=reverse_rate_function,
            introducer=introducer,
            **kwargs,
        )


class RemoveTextLetterByLetter(AddTextLetterByLetter):
    """Hides a text's letters from last to first, and removes it."""

    def __init__(
        self,
        text: Mobject,
        suspend_mobject_updating: bool = False,
        int_func: Callable[[float], float] = np.ceil,
        rate_func: Callable[[float], float] = linear,
        time_per_char: float = 0.1,
        run_time: float | None = None,
        reverse_rate_function: bool = True,
        introducer: bool = False,
        remover: bool = True,
        **kwargs: Any,
    ) -> None:
        super().__init__(
            text,
            suspend_mobject_updating=suspend_mobject_updating,
            int_func=int_func,
            rate_func=rate_func,
            time_per_char=time_per_char,
            run_time=run_time,
            reverse_rate_function=reverse_rate_function,
            introducer=introducer,
            remover=remover,
            **kwargs,
        )


class AddTextWordByWord(Succession):
    """Shows a text a whole word at a time, each for as long as its letters would take.

    The words of a formula or a group are its submobjects.
    """

    def __init__(
        self, text_mobject: Mobject, run_time: float | None = None, time_per_char: float = 0.06, **kwargs: Any
    ) -> None:
        self.time_per_char = time_per_char
        letters = text_mobject.family_members_with_points()
        word_ends = list(accumulate(_word_lengths(text_mobject)))

        def through_word(progress: float) -> float:
            return next((end for end in word_ends if end >= progress), len(letters)) if progress > 0 else 0

        seconds = time_per_char * len(letters)
        typing = AddTextLetterByLetter(text_mobject, int_func=through_word, run_time=seconds)
        typing.all_submobs = letters
        super().__init__(typing, run_time=run_time, **kwargs)


def _word_lengths(text: Mobject) -> list[int]:
    if not isinstance(text, Lettering):
        return [len(word.family_members_with_points()) for word in text]
    has_spaces = len(text) == len(text._characters)
    return [len(word) for word in re.findall(r"\s*\S+" if has_spaces else r"\S+", text._characters)]


class TypeWithCursor(AddTextLetterByLetter):
    """Types a text, with `cursor` after the last letter shown.

    Args:
        buff: The gap between that letter and the cursor.
        keep_cursor_y: Leaves the cursor at its own height, rather than at the middle of the text's.
        leave_cursor_on: Keeps the cursor, as the text's last submobject, when the typing ends.
    """

    def __init__(
        self,
        text: Mobject,
        cursor: Mobject,
        buff: float = 0.1,
        keep_cursor_y: bool = True,
        leave_cursor_on: bool = True,
        time_per_char: float = 0.1,
        reverse_rate_function: bool = False,
        introducer: bool = True,
        **kwargs: Any,
    ) -> None:
        self.cursor, self.buff = cursor, buff
        self.keep_cursor_y, self.leave_cursor_on = keep_cursor_y, leave_cursor_on
        # An earlier typing may have left it among the letters.
        text.remove(cursor)
        super().__init__(
            text,
            time_per_char=time_per_char,
            reverse_rate_function=reverse_rate_function,
            introducer=introducer,
            **kwargs,
        )

    def begin(self) -> None:
        """Makes the cursor the text's last submobject."""
        self.y_cursor = self.cursor.get_y() if self.keep_cursor_y else self.mobject.get_y()
        self.mobject.add(self.cursor.set_opacity(1))
        super().begin()

    def finish(self) -> None:
        """Takes the cursor out of the text, unless it is to stay."""
        super().finish()
        if not self.leave_cursor_on:
            self.mobject.remove(self.cursor)

    def clean_up_from_scene(self, scene: Scene) -> None:
        """Takes the cursor out of the scene, unless it is to stay."""
        if not self.leave_cursor_on:
            scene.remove(self.cursor)
        super().clean_up_from_scene(scene)

    def update_submobject_list(self, index: int) -> None:
        """Shows this many letters, with the cursor after them."""
        super().update_submobject_list(index)
        if index > 0:
            self.cursor.next_to(self.all_submobs[:index][-1], RIGHT, buff=self.buff)
        else:
            self.cursor.move_to(self.all_submobs[0])
        self.cursor.set_y(self.y_cursor)


class UntypeWithCursor(TypeWithCursor):
    """Deletes a text from its end, with `cursor`, if there is one, moving back. Then removes both."""

    def __init__(
        self,
        text: Mobject,
        cursor: Mobject | None = None,
        time_per_char: float = 0.1,
        reverse_rate_function: bool = True,
        introducer: bool = False,
        remover: bool = True,
        **kwargs: Any,
    ) -> None:
        super().__init__(
            text,
            cursor=VGroup() if cursor is None else cursor,
            time_per_char=time_per_char,
            reverse_rate_function=reverse_rate_function,
            introducer=introducer,
            remover=remover,
            **kwargs,
        )
