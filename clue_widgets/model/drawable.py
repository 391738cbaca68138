"""Lets an object draw itself in a notebook."""


class Drawable:
    """Pictures belong to `render`, which is loaded when a notebook first asks for one."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from ..render.notebook import to_html

        return to_html(self)
