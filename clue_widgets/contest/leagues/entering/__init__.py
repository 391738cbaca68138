"""From the files that a class hands in to bots that a worker can load."""
