import asyncio
import gzip
import shutil
import socket
import socketserver
import ssl
import subprocess
import threading
import time
from email.utils import formatdate

import pytest

from bibgraph.web import client as client_module
from bibgraph.web.client import Client, FetchError, Options, StoppedError, follow
from bibgraph.web.guard import Guard, is_public
from bibgraph.web.tasks import each
from tests.servers import serve


def get(url, *more, keys=None, guard=None, **options):
    async def run():
        settings = Options(**{"rate": 1000, "backoff": 0.001, **options})
        async with Client(settings, [url], keys, guard) as client:
            return [await follow(client.request, one) for one in (url, *more)][-1]

    return asyncio.run(run())


@pytest.mark.parametrize(
    "header", [lambda: "0.3", lambda: formatdate(time.time() + 1.3, usegmt=True)]
)
def test_retries_wait_as_long_as_the_server_asks(header):
    times = []

    def answer(request):
        times.append(time.monotonic())
        return (429, "", {"Retry-After": header()}) if len(times) == 1 else "fine"

    with serve(answer) as server:
        assert get(server.url).body == b"fine"
    assert times[1] - times[0] >= 0.29


def test_server_errors_are_retried_and_not_found_is_not():
    with serve(lambda request: (int(request.path[1:]), "")) as server:
        assert get(f"{server.url}/503", retries=2).status == 503
        assert get(f"{server.url}/404", retries=2).status == 404
    assert [request.path for request in server.log] == ["/503"] * 3 + ["/404"]


def test_a_spent_daily_budget_stops_the_run():
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "7200"}
    with serve(lambda _: (429, "", spent)) as server, pytest.raises(StoppedError, match="120 min"):
        get(server.url)


def test_stops_after_so_many_errors():
    with serve(lambda _: (500, "")) as server, pytest.raises(StoppedError, match="2 errors"):
        get(server.url, server.url, server.url, retries=0, max_errors=2)
    assert len(server.log) == 2


def test_time_out():
    with serve(lambda _: time.sleep(0.3)) as server, pytest.raises(FetchError, match="timed out"):
        get(server.url, timeout=0.05, retries=0)


def test_the_size_cap_counts_unpacked_bytes():
    packed = 200, gzip.compress(b"0" * 5000), {"Content-Encoding": "gzip"}
    with serve(lambda _: packed) as server, pytest.raises(FetchError, match="larger than"):
        get(server.url, max_bytes=1000)


def test_rate_and_concurrency_are_bounded():
    active, most = [], []

    def answer(request):
        active.append(request)
        most.append(len(active))
        time.sleep(0.05)
        active.pop()
        return "fine"

    async def run(url, **options):
        async with Client(Options(**options), [url]) as client:
            await each(client.request, [url] * 6, 6)

    with serve(answer) as server:
        asyncio.run(run(server.url, rate=1000, concurrency=2))
        assert max(most) <= 2
        start = time.monotonic()
        asyncio.run(run(server.url, rate=20))
        assert time.monotonic() - start >= 0.25


def test_keys_and_extra_headers_do_not_follow_a_redirect_to_another_origin():
    with (
        serve(lambda _: "there") as other,
        serve(lambda _: (302, "", {"Location": other.url})) as home,
    ):
        reply = get(home.url, keys={"x-api-key": "k"}, headers={"X-Own": "h"}, user_agent="me")
    assert reply.body == b"there"
    names = ("x-api-key", "X-Own", "User-Agent")
    assert [home.log[0].headers[name] for name in names] == ["k", "h", "me"]
    assert [other.log[0].headers[name] for name in names] == [None, None, "me"]


def test_cookies_are_kept_only_on_request(tmp_path):
    file = tmp_path / "cookies.txt"
    file.write_text("# Netscape HTTP Cookie File\n127.0.0.1\tFALSE\t/\tFALSE\t0\tlogin\tyes\n")
    with serve(lambda _: (200, "", {"Set-Cookie": "a=b"})) as server:
        get(server.url, server.url)
        get(server.url, server.url, keep_cookies=True)
        get(server.url, cookie_file=file)
    assert [r.headers["Cookie"] for r in server.log] == [None, None, None, "a=b", "login=yes"]


def test_http_proxy():
    with serve(lambda _: "direct") as site, serve(lambda _: "proxied") as proxy:
        assert get(f"{site.url}/a", proxy=proxy.url).body == b"proxied"
    assert (proxy.log[0].target, site.log) == (f"{site.url}/a", [])


def test_socks_proxy():
    class Socks(socketserver.BaseRequestHandler):
        def handle(self):
            for answer in (b"\5\0", b"\5\0\0\1" + socket.inet_aton("127.0.0.1") + b"\0\0"):
                self.request.recv(1024)
                self.request.sendall(answer)
            self.request.recv(4096)
            self.request.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nsocks")

    with (
        serve(lambda _: "direct") as site,
        socketserver.TCPServer(("127.0.0.1", 0), Socks) as proxy,
    ):
        threading.Thread(target=proxy.handle_request, daemon=True).start()
        assert get(site.url, proxy=f"socks5://127.0.0.1:{proxy.server_address[1]}").body == b"socks"


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_certificates_are_verified(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = (
        "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=t -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(
        [*command.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with serve(lambda _: "safe", tls=tls) as server:
        with pytest.raises(FetchError, match="CERTIFICATE_VERIFY_FAILED"):
            get(server.url)
        assert get(server.url, ca_file=certificate).body == b"safe"


def test_which_addresses_are_public():
    """A pure function: nothing is contacted."""
    private = (
        "127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 "
        "::1 :: fe80::1%eth0 fd00::1 fec0::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1::"
    )
    assert [address for address in private.split() if is_public(address)] == []
    assert all(map(is_public, ["8.8.8.8", "2606:4700::1", "::ffff:8.8.8.8"]))


def test_only_a_wholly_private_harvest_trusts_its_own_address(monkeypatch):
    async def resolve(host):
        return {"public": {"8.8.8.8"}, "intranet": {"10.0.0.5"}}[host]

    monkeypatch.setattr("bibgraph.web.guard.resolve", resolve)
    own = asyncio.run(Guard.around(["intranet"]))
    assert own.allows("10.0.0.5") and not own.allows("10.0.0.6")
    assert not asyncio.run(Guard.around(["intranet", "public"])).allows("10.0.0.5")
    assert asyncio.run(Guard.around(["public"], ["intranet"])).allows("10.0.0.5")


def test_a_guarded_client_sends_nothing_to_a_local_server(monkeypatch):
    async def looks_public(host):
        return {"8.8.8.8"}  # only compared; the connection goes to the URL's own address

    with serve(lambda _: "private") as server:
        with pytest.raises(FetchError, match="private or local"):
            get(server.url, guard=Guard())
        monkeypatch.setattr(client_module, "resolve", looks_public)
        with pytest.raises(FetchError, match="private or local"):
            get(server.url, guard=Guard())
    assert server.log == []
