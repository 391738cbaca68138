"""Serving the notebooks with Voila or JupyterLab."""
