"""`python -m clue_widgets` is the `clue-widgets` command."""

from .cli import main

if __name__ == "__main__":
    main(prog_name="clue-widgets")
