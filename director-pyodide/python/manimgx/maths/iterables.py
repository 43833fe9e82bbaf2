"""Small operations on lists and dictionaries, which scenes find in Manim's namespace."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain, cycle, islice
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")
U = TypeVar("U")
Key = TypeVar("Key", bound=Hashable)


def adjacent_n_tuples(objects: Sequence[T], n: int) -> Iterable[tuple[T, ...]]:
    """Each item with the `n - 1` after it, going round from the last to the first."""
    return zip(*([*objects[k:], *objects[:k]] for k in range(n)), strict=True)


def adjacent_pairs(objects: Sequence[T]) -> Iterable[tuple[T, ...]]:
    """Each item with the next, and the last with the first."""
    return adjacent_n_tuples(objects, 2)


def all_elements_are_instances(iterable: Iterable[object], Class: type) -> bool:
    """Whether every item is of a class."""
    return all(isinstance(item, Class) for item in iterable)


def concatenate_lists(*list_of_lists: Iterable[T]) -> list[T]:
    """The items of all the lists, in order."""
    return list(chain(*list_of_lists))


def list_difference_update(l1: Iterable[T], l2: Iterable[T]) -> list[T]:
    """The items of `l1` that `l2` lacks."""
    unwanted = list(l2)
    return [item for item in l1 if item not in unwanted]


def list_update(l1: Iterable[T], l2: Iterable[T]) -> list[T]:
    """The items of `l1` that `l2` lacks, then those of `l2`."""
    last = list(l2)
    return list_difference_update(l1, last) + last


def listify(obj: Any) -> list[Any]:
    """An iterable's items; or a string or any other value, alone in a list."""
    return list(obj) if isinstance(obj, Iterable) and not isinstance(obj, str) else [obj]


def tuplify(obj: Any) -> tuple[Any, ...]:
    """An iterable's items; or a string or any other value, alone in a tuple."""
    return tuple(listify(obj))


def make_even(iterable_1: Iterable[T], iterable_2: Iterable[U]) -> tuple[list[T], list[U]]:
    """Two lists of one length, the shorter drawn out by repeating items in place."""
    first, second = list(iterable_1), list(iterable_2)
    length = max(len(first), len(second))
    steps = range(length)
    return [first[k * len(first) // length] for k in steps], [second[k * len(second) // length] for k in steps]


def make_even_by_cycling(iterable_1: Sequence[T], iterable_2: Sequence[U]) -> tuple[list[T], list[U]]:
    """Two lists of one length, the shorter drawn out by starting it again."""
    length = max(len(iterable_1), len(iterable_2))
    return list(islice(cycle(iterable_1), length)), list(islice(cycle(iterable_2), length))


def remove_list_redundancies(lst: Sequence[Key]) -> list[Key]:
    """The list with only the last of each repeated item."""
    return list(dict.fromkeys(reversed(lst)))[::-1]


def remove_nones(sequence: Iterable[T | None]) -> list[T]:
    """The items that count as true."""
    return [item for item in sequence if item]


def stretch_array_to_length(nparray: np.ndarray[Any, Any], length: int) -> np.ndarray[Any, Any]:
    """The array drawn out to `length` rows by repeating rows in place."""
    if len(nparray) > length:
        raise ValueError(f"An array of {len(nparray)} rows cannot be stretched to {length}")
    return nparray[np.arange(length) * len(nparray) // length]


def merge_dicts_recursively(*dicts: Mapping[Any, Any] | None) -> dict[Any, Any]:
    """A new dictionary in which later entries win, and dictionaries under one key are merged."""
    merged: dict[Any, Any] = {}
    for key, value in chain.from_iterable(each.items() for each in dicts if each):
        both = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = merge_dicts_recursively(merged[key], value) if both else value
    return merged


def update_dict_recursively(current_dict: dict[Any, Any], *others: Mapping[Any, Any]) -> None:
    """Merge `others` into `current_dict`, as `merge_dicts_recursively` does."""
    current_dict.update(merge_dicts_recursively(current_dict, *others))
