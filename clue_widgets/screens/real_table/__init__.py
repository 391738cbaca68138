"""The companion for a game on a cardboard board."""
