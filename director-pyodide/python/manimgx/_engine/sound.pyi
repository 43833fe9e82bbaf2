def check(file: bytes) -> float:
    """How many seconds a sound file lasts. Raises ValueError if it cannot be decoded."""

def is_in(take: bytes) -> bool:
    """Whether a take has a sound."""
