"""The HTML that shows a film."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from html import escape

from manimgx.embed import carried


def data_address(content: bytes, kind: str = "application/octet-stream") -> str:
    """An address that holds its content."""
    return f"data:{kind};base64,{b64encode(content).decode()}"


def opening_tag(attributes: Mapping[str, object]) -> str:
    """The start of a player. An attribute that is True stands alone, and one that is False or None is left out."""
    # Saving as MP4 needs an encoder that the wheel does not carry.
    given = {"controlslist": "nodownload", **attributes}
    written = (
        name if value is True else f'{name}="{escape(str(value))}"'
        for name, value in given.items()
        if value is not False and value is not None
    )
    return f"<manimgx-player {' '.join(written)}>"


def player(attributes: Mapping[str, object], fallback: str) -> str:
    """A player. `fallback` is HTML that shows until its script has run, and for good where scripts cannot."""
    return f"{opening_tag(attributes)}{fallback}</manimgx-player>"


def assets(names: Iterable[str]) -> str:
    """Children for a player that has no site to fetch these assets from."""
    addresses = {name: data_address(carried.asset(name).read_bytes()) for name in names}
    return "".join(f'<link data-asset="{escape(name)}" href="{address}">' for name, address in addresses.items())


def image(address: str, alt: str) -> str:
    """A picture that never outgrows its column."""
    return f'<img src="{escape(address)}" alt="{escape(alt)}" loading="lazy" style="max-width: 100%">'
