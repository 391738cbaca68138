"""Whether other devices can reach the server, and at which address."""

from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from ...screens.match.invite import Invite
from ..listening import addresses


class Reach(NamedTuple):
    """What to tell someone who has come by an address that works only on this machine."""

    shared: str = ""
    """An address for other devices."""
    command: str = ""
    """If there is none, what to run so that there is."""
    restarts: bool = True

    @classmethod
    def of(cls, host: str, port: int, prefix: str, command: str) -> "Reach":
        """For a server that listens on a host."""
        others = addresses(host, port, prefix)[1:]
        return cls(command=command) if _is_local(host) else cls(others[0] if others else "")

    def invite(self, server: str, code: str) -> Invite:
        """Behind a proxy, only the visitor knows the address. So theirs is used if it can be."""
        if not _is_local(urlsplit(server).hostname or ""):
            return Invite(server, code)
        return Invite(self.shared or server, code, self.command, self.restarts)


def _is_local(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host.rpartition(".")[2] == "localhost"
