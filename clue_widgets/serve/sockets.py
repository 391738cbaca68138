"""How many visitors and connections the system has sockets for."""

import sys
from contextlib import suppress

from .join.limits import Limits

_FILES_PER_VISITOR, _FILES_PER_CONNECTION = 32, 2
# On Windows the event loop uses select(), and a 513th socket would stop the server. It watches
# two of its own, five for each visitor, and up to six more that the visitor's browser keeps open.
_SPARE_ON_WINDOWS, _SOCKETS_PER_VISITOR = 512 - 2, 5 + 6


def make_room(visitors: int, limits: Limits) -> tuple[int, Limits]:
    """The limits, lowered to what Windows allows. Elsewhere, the system's own limit is raised."""
    if sys.platform == "win32":
        most = _SPARE_ON_WINDOWS // _SOCKETS_PER_VISITOR
        if visitors > most:
            print(f"On Windows, --max-visitors is held to {most}, for want of sockets.")
        visitors = min(visitors, most)
        left = (_SPARE_ON_WINDOWS - visitors * _SOCKETS_PER_VISITOR) // _FILES_PER_CONNECTION
        left = left * 5 // 6  # A fifth as many again may be saying hello.
        print(f"Matches can take {left} connections. For more, lower --max-visitors.")
        return visitors, limits._replace(connections=left)
    import resource

    # A Mac's usual limit on open files would run out at a dozen visitors.
    wanted = 256 + visitors * _FILES_PER_VISITOR + limits.connections * _FILES_PER_CONNECTION
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return visitors, limits
