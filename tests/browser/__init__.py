"""A package, so that Playwright stops after its tests: its event loop would pass for a kernel's."""
