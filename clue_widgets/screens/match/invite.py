"""How others get to a match: its link, its code and its QR code."""

from functools import lru_cache
from typing import NamedTuple

from ...render.markup import Content, Html, picture, tag
from ...session.match.names import spaced


class Invite(NamedTuple):
    """It gives no power over the match."""

    server: str
    code: str
    command: str = ""
    """If no other device can reach the server, how to start it so that they can."""

    @property
    def link(self) -> str:
        """The page where people join."""
        return f"{self.server}join/{self.code}"


@lru_cache(maxsize=256)
def invitation(invite: Invite, buttons: bool = True) -> Html:
    """The three ways in, and a warning if none of them would work."""
    door = f"{invite.server.removeprefix('http://')}join"
    view = tag(
        "a.item", "Table view", href=f"{invite.link}/table", target="_blank", rel="noreferrer"
    )
    return tag(
        "div.invitation",
        _warning(invite.command),
        picture(_qr_code(invite.link), "QR code of the link", "qr"),
        tag(
            "div",
            tag("p", "Scan this, or go to ", tag("b", door), " and enter"),
            tag("p.code", spaced(invite.code)),
            tag("p.address", invite.link),
            tag("p.row", tag("button.item", "Copy link", data_do="copy"), view)
            if buttons
            else None,
        ),
    )


def _warning(command: str) -> Content:
    return command and tag(
        "div.warning",
        tag(
            "p",
            tag("b", "Other devices cannot reach this server."),
            " To let them, stop it and run:",
        ),
        tag("code", ((tag("span", word), " ") for word in command.split())),
        tag("p", "Add any other options that you gave it. This table is kept."),
    )


def _qr_code(link: str) -> str:
    import segno  # Most screens never show one.

    # Without a namespace, an SVG cannot be an image.
    code = segno.make(link, error="m", micro=False).svg_inline(light="#fff", omitsize=True)
    return str(code).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
