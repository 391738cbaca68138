"""Each screen as a value, what an intent does to it, and what it shows. No toolkit is used."""
