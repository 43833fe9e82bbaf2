import pytest

from manimgx import (
    AddTextLetterByLetter,
    AddTextWordByWord,
    Rectangle,
    RemoveTextLetterByLetter,
    Scene,
    Text,
    TypeWithCursor,
    UntypeWithCursor,
)


def shown_at(animation, text, alphas):
    animation._setup_scene(Scene())
    animation.begin()
    counts = []
    for alpha in alphas:
        animation.interpolate(alpha)
        counts.append(sum(letter.get_fill_opacity() for letter in text[:4]))
    return counts


@pytest.mark.parametrize(
    ("kind", "counts"),
    [
        (AddTextLetterByLetter, [0, 1, 2, 3, 4]),
        (RemoveTextLetterByLetter, [4, 4, 3, 2, 0]),
        (AddTextWordByWord, [0, 2, 2, 4, 4]),
        (UntypeWithCursor, [4, 4, 3, 2, 0]),
    ],
)
def test_letters_come_and_go_in_order(kind, counts):
    text = Text("ab cd")
    assert shown_at(kind(text), text, [0, 0.1, 0.3, 0.6, 1]) == counts


def test_the_time_is_by_the_letter():
    assert AddTextLetterByLetter(Text("ab cd")).run_time == pytest.approx(0.4)
    with pytest.raises(ValueError, match="any characters"):
        AddTextLetterByLetter(Text(" "))


def test_the_cursor_follows_the_last_letter_at_its_own_height():
    text, cursor = Text("ab cd"), Rectangle(width=0.2, height=1).move_to([-3, 1, 0])
    shown_at(TypeWithCursor(text, cursor), text, [0.3])
    assert cursor.get_center() == pytest.approx([text[1].get_right()[0] + 0.2, 1, 0])


def test_what_is_left_in_the_scene():
    scene, text, cursor = Scene(), Text("ab cd"), Rectangle(width=0.2, height=1)
    scene.play(TypeWithCursor(text, cursor))
    assert scene.mobjects == [text] and text[-1] is cursor
    scene.play(UntypeWithCursor(text, cursor))
    assert scene.mobjects == []
    words = Text("ab cd")
    scene.play(AddTextWordByWord(words))
    assert scene.mobjects == [words]
