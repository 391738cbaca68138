"""How others get to a match or a class: its link, its code and its QR code."""

from functools import lru_cache
from typing import NamedTuple

from ...render.markup import Html, picture, tag
from ...session.match.names import spaced


class Invite(NamedTuple):
    """It lets people join, and gives no other power."""

    server: str
    code: str
    command: str = ""
    """If no other device can reach the server, what to run so that they can."""
    restarts: bool = True
    """Whether that starts this very server again."""

    @property
    def link(self) -> str:
        """The page where people join."""
        return f"{self.server}join/{self.code}"

    @property
    def door(self) -> str:
        """What to type for the page that asks for the code."""
        return f"{self.server.removeprefix('http://')}join"


@lru_cache(maxsize=256)
def invitation(invite: Invite, buttons: bool = True) -> Html:
    """The three ways in, and a warning if none of them would work."""
    view = tag(
        "a.item", "Table view", href=f"{invite.link}/table", target="_blank", rel="noreferrer"
    )
    return tag(
        "div.invitation",
        _warning(invite) if invite.command else None,
        picture(qr_code(invite.link), "QR code of the link", "qr"),
        tag(
            "div",
            tag("p", "Scan this, or go to ", tag("b", invite.door), " and enter"),
            tag("p.code", spaced(invite.code)),
            tag("p.address", invite.link),
            tag("p.row", tag("button.item", "Copy link", data_do="copy"), view)
            if buttons
            else None,
        ),
    )


def _warning(invite: Invite) -> Html:
    how, then = (
        "To let them, stop it and run:",
        "Add any other options that you gave it. This code will still work.",
    )
    if not invite.restarts:
        how, then = "For one that they can reach, run:", "Then start again there."
    return tag(
        "div.warning",
        tag("p", tag("b", "Other devices cannot reach this server."), " ", how),
        tag("code", ((tag("span", word), " ") for word in invite.command.split())),
        tag("p", then),
    )


def qr_code(link: str) -> str:
    """A link as an SVG."""
    import segno  # Most screens never show one.

    # Without a namespace, an SVG cannot be an image.
    code = segno.make(link, error="m", micro=False).svg_inline(light="#fff", omitsize=True)
    return str(code).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
