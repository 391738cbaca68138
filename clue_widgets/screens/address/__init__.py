"""A screen as the address of a page, or as a file."""
