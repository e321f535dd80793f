"""An HTTP server on loopback, answering with a function."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass
class Request:
    method: str
    target: str
    headers: object = field(compare=False)
    body: bytes = b""

    @property
    def path(self):
        return unquote(urlsplit(self.target).path)

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query))


@contextmanager
def serve(answer, host="127.0.0.1", tls=None):
    """``answer(request)`` gives a body, (status, body) or (status, body, headers); None is 404.

    A body is bytes, HTML text, or anything else as JSON. The server has ``url`` and ``log``.
    """

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def respond(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            request = Request(self.command, self.path, self.headers, sent)
            server.log.append(request)
            result = answer(request)
            if not isinstance(result, tuple):
                result = (404, "Not found") if result is None else (200, result)
            status, body, headers = (*result, {})[:3]
            if isinstance(body, str):
                body, kind = body.encode(), "text/html; charset=utf-8"
            elif isinstance(body, bytes):
                kind = "application/octet-stream"
            else:
                body, kind = json.dumps(body).encode(), "application/json"
            self.send_response(status)
            for name, value in {
                "Content-Type": kind,
                "Content-Length": len(body),
                **headers,
            }.items():
                self.send_header(name, value)
            with suppress(OSError):  # the client may have given up
                self.end_headers()
                self.wfile.write(body)

        do_GET = do_POST = respond

        def log_message(self, *args):
            pass

    server = ThreadingHTTPServer((host, 0), Handler)
    server.handle_error = lambda *_: None if tls else ThreadingHTTPServer.handle_error(server, *_)
    if tls:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
    server.log = []
    server.url = f"{'https' if tls else 'http'}://{host}:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()
