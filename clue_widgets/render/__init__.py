"""Pictures and prose. Each is described once, as SVG or HTML, for notebooks and the app alike."""
