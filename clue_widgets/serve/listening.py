"""Where the server listens, and the addresses that it announces."""

import errno
import re
import socket

from jupyter_client.localinterfaces import public_ips
from tornado.netutil import bind_sockets

from ..model.errors import ClueError
from ..model.names import quoted

_USUAL_PORTS = range(8866, 8886)


def listen(host: str, port: int | None) -> list[socket.socket]:
    """Sockets on the port asked for, or the first free usual one. Says why if there are none."""
    for candidate in _USUAL_PORTS if port is None else [port]:
        try:
            return bind_sockets(candidate, host, backlog=1024)
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                cause = getattr(error, "strerror", None) or error
                raise ClueError(
                    f"Cannot listen on {host}, port {candidate}: {cause}. Check --host and --port."
                ) from None
    raise ClueError(
        f"Port {candidate} is in use, perhaps by another clue-widgets. "
        "Stop that program, or choose another port with --port."
    )


def parse_prefix(text: str) -> str:
    """A path such as "clue", with a slash at each end."""
    parts = [part for part in text.split("/") if part]
    if not all(re.fullmatch(r"[\w.~@-]+", part, re.ASCII) and part.strip(".") for part in parts):
        raise ClueError(
            f"--prefix is a path such as /games/clue, not {quoted(text)}. "
            "It may hold letters, digits and the marks . _ ~ @ -"
        )
    return "/".join(["", *parts, ""])


def addresses(host: str, port: int, prefix: str) -> list[str]:
    """The page's address on this machine, and then any by which others can reach it."""
    hosts = ["localhost", *public_ips()] if host in ("", "0.0.0.0", "::") else [host]
    return [f"http://{f'[{name}]' if ':' in name else name}:{port}{prefix}" for name in hosts]
