from os import PathLike

def start(signals: tuple[int, int], seconds: float, last_words: str, status: int) -> int:
    """A descriptor for `signal.set_wakeup_fd`. Not on Windows.

    Unless it is closed within `seconds` of one of the signals, the drafts are removed and the process ends.
    """

def add_draft(folder: PathLike[str]) -> None: ...
def forget_draft(folder: PathLike[str]) -> None: ...
