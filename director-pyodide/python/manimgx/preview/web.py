"""The preview in a browser. The server listens on loopback, and answers only pages of its own."""

from __future__ import annotations

import html
import threading
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from manimgx.embed.carried import MIXER, asset, player_files
from manimgx.preview.screen import Screen, ScreenError

_PACKAGE = Path(__file__).parents[1]
_TYPES = {".js": "text/javascript", ".wasm": "application/wasm"}
_LONGEST_ASK = 4096
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<style>body {{ margin: 0; background: #000 }} manimgx-player {{ width: 100vw; height: 100dvh }}</style>
<main><manimgx-player controls autoplay orbit controlslist="nodownload" renderer="{renderer}"></manimgx-player></main>
<script type="module" src="page.js"></script></html>
"""


class Site(Screen):
    """Serves a page that plays the newest take. A page opened late is sent all of it."""

    def __init__(self, title: str, port: int, renderer: str) -> None:
        super().__init__()
        files = {f"/{path.name}": path for path in [*player_files(), _PACKAGE / "preview/page.js"]}
        files[f"/assets/{MIXER}"] = asset(MIXER)
        self.files = files | {f"/assets/fonts/{path.name}": path for path in (_PACKAGE / "fonts").glob("*.?tf")}
        self.page = _PAGE.format(title=html.escape(title), renderer=html.escape(renderer)).encode(errors="replace")
        self._messages: list[bytes] = []
        self._news = threading.Condition()
        try:
            self._server = _Server(("127.0.0.1", port), _Handler)
        except (OSError, OverflowError) as error:
            raise ScreenError(f"Cannot listen on port {port}: {error}.") from None
        self._server.site = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/"
        threading.Thread(target=self._server.serve_forever, args=[0.1], daemon=True).start()

    def close(self) -> None:
        """Stop serving."""
        with self._news:
            self._closed.set()
            self._news.notify_all()
        self._server.shutdown()
        self._server.server_close()

    def _send(self, message: bytes) -> None:
        with self._news:
            if message.startswith(b"B"):
                self._messages = []
            self._messages.append(message)
            self._news.notify_all()

    def follow(self) -> Iterator[bytes]:
        """The newest take's messages, and all later ones."""
        following, sent = self._messages, 0
        while not self.closed:
            with self._news:
                if following is not self._messages:
                    following, sent = self._messages, 0
                fresh, sent = following[sent:], len(following)
                if not fresh and not self.closed:
                    self._news.wait()
            yield b"".join(fresh)


class _Server(ThreadingHTTPServer):
    site: Site


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        site = self.server.site
        if not self._is_from_own_page():
            self.send_error(HTTPStatus.FORBIDDEN)
        elif self.path == "/":
            self._answer("text/html; charset=utf-8", iter([site.page]))
        elif self.path == "/messages":
            self._answer("application/octet-stream", site.follow())
        elif (file := site.files.get(self.path)) and file.is_file():
            self._answer(_TYPES.get(file.suffix, "application/octet-stream"), iter([file.read_bytes()]))
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not self._is_from_own_page():
            self.send_error(HTTPStatus.FORBIDDEN)
        elif self.path == "/scene" and length.isdecimal() and int(length) <= _LONGEST_ASK:
            self.server.site.asked_scene = self.rfile.read(int(length)).decode(errors="replace")
            self._answer("text/plain", iter([]))
        else:
            self.send_error(HTTPStatus.BAD_REQUEST)

    def _is_from_own_page(self) -> bool:
        """Another site could otherwise post here, or read from here by pointing its own name at loopback."""
        host = self.headers.get("Host", "")
        is_loopback = host.partition(":")[0] in ("127.0.0.1", "localhost")
        return is_loopback and self.headers.get("Origin", f"http://{host}") == f"http://{host}"

    def _answer(self, kind: str, pieces: Iterator[bytes]) -> None:
        with suppress(ConnectionError):
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", kind)
            self.send_header("Cache-Control", "no-store")
            self.send_header("X-Content-Type-Options", "nosniff")
            self.end_headers()
            for piece in pieces:
                self.wfile.write(piece)

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is the scene's."""
