from pathlib import Path

def run(title: str, size: tuple[int, int], renderer: str, fonts: Path) -> None:
    """Plays what arrives on standard input in a window, until it is closed. Raises RuntimeError if it cannot."""
