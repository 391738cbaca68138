"""The ipycanvas mansion."""
