"""Parts that several screens have."""

from collections.abc import Mapping

from msgspec import Struct

from ..render.markup import Content, Html, tag
from .picture import Box, Panel, Picture, box, panel


class Value(Struct, frozen=True, omit_defaults=True):
    """Part of a screen. Links and files store it, so a field keeps its name and its default."""


def bar(title: str, *tools: Picture, players: Content = None) -> Box:
    """The top line of a screen."""
    brand = panel("brand", tag("h1", title))
    return box("bar", brand, panel("players", players), box("tools", *tools))


def refusal_panel(refusal: str) -> Panel:
    """Why the last intent was refused, scrolled into sight."""
    return panel("refused", refusal and tag("p", refusal, data_reveal=True), role="alert")


def overlay(title: str = "", content: Content = None, about: str = "") -> Panel:
    """What lies over a screen until it is closed: the menu, the rules, or a proof `about` a cell.

    A proof leaves the focus on the sheet. With no title, there is nothing.
    """
    close = tag("button.close", "Close", data_do="close", data_focus=not about)
    section = tag(
        f"section.{'explains' if about else ''}",
        tag("div.heading", tag("h2", title), close),
        content,
        aria_label=title,
        tabindex=-1,
        data_key=about or title,
        data_reveal=True,
    )
    return panel("overlay", section if title else None, aria_live="polite")


def menu(commands: Mapping[str, str]) -> Html:
    """Lesser commands: each label with its intent. One that starts "open" chooses a file."""

    def item(label: str, do: str) -> Html:
        if do.startswith("open"):
            return tag("label.item", label, tag("input.unseen", type="file", data_do=do))
        return tag("button.item", label, data_do=do)

    return tag("div.menu", map(item, commands, commands.values()))
