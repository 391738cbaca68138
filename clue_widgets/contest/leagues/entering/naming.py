"""Names each entry after its file, as briefly as keeps it apart from the others."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from pathlib import PurePosixPath

from ....files.downloads import sender_of


def names_for(file: str, is_in_folder: bool) -> list[str]:
    """What a file's bot could be called, best first. A sub-folder often says whose file it is."""
    path = PurePosixPath(file)
    if (sender := sender_of(file)) and sender.name.strip():
        own = PurePosixPath(file.partition(sender.prefix)[2]).name
        names = [sender.name, f"{sender.name}/{own}"]
    elif is_in_folder:
        names = [file.removesuffix(path.suffix)]
    else:
        names = [path.stem, path.name, f"{path.parent.name}/{path.name}".lstrip("/")]
    return [tidy for name in (*names, file) if (tidy := " ".join(name.split()))] or ["unnamed"]


def distinct(choices: Sequence[Sequence[str]]) -> list[str]:
    """One of each list. Those that clash take their next choice, and in the end a number."""
    left = [list(names) for names in choices]
    while True:
        counts = Counter(names[0].casefold() for names in left)
        clashing = [names for names in left if counts[names[0].casefold()] > 1 and names[1:]]
        if not clashing:
            break
        for names in clashing:
            del names[0]
    taken: set[str] = set()
    chosen = []
    for name, *_ in left:
        if name.casefold() in taken:
            numbered = (f"{name} {number}" for number in count(2))
            name = next(n for n in numbered if n.casefold() not in taken | counts.keys())
        taken.add(name.casefold())
        chosen.append(name)
    return chosen
