"""The game as a static site: the light page, with its Python in the visitor's browser."""
