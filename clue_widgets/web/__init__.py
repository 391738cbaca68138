"""The light front end: a page with no kernel. Its styles and small scripts serve `ui` too."""
