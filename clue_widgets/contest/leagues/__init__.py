"""A league: any number of bots, each from its own file, rated on shared deals."""
