"""The app: ipywidgets controls round an ipycanvas board."""
