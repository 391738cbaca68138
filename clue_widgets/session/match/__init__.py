"""A game whose seats are held from different devices: its values, and the client for programs."""
