"""Keeping a site's links away from this machine and its private network."""

import asyncio
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Self

_NAT64 = ip_network("64:ff9b::/96")


def _plain(address: str) -> IPv4Address | IPv6Address:
    """An IPv6 address may be a wrapper around an IPv4 one."""
    ip = ip_address(address.partition("%")[0])
    if isinstance(ip, IPv6Address):
        wrapped = IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else None
        return ip.ipv4_mapped or ip.sixtofour or wrapped or ip
    return ip


def is_public(address: str) -> bool:
    ip = _plain(address)
    site_local = isinstance(ip, IPv6Address) and ip.is_site_local
    return ip.is_global and not (ip.is_multicast or ip.is_reserved or site_local)


async def resolve(host: str) -> set[str]:
    """The host's addresses; none if this machine cannot look it up."""
    if host.lower().rstrip(".").rpartition(".")[2] == "localhost":
        host = "localhost"
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return set()
    return {str(address[0]) for *_, address in found}


@dataclass(frozen=True, slots=True)
class Guard:
    trusted: frozenset[str] = frozenset()  # private addresses that the user chose

    @classmethod
    async def around(cls, named: Iterable[str], allowed: Iterable[str] = ()) -> Self:
        """A site on the user's own network may link to itself, unless a public one is named too."""
        own = [await resolve(host) for host in set(named)]
        private = all(found and not any(map(is_public, found)) for found in own)
        chosen = [await resolve(host) for host in allowed] + (own if private else [])
        return cls(frozenset(str(_plain(address)) for found in chosen for address in found))

    def allows(self, address: str) -> bool:
        return is_public(address) or str(_plain(address)) in self.trusted
