"""All under the address "join": matches and classes. It runs in `clue-widgets`, or in Jupyter."""
