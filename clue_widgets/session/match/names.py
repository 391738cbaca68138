"""What people and programs give to get into a match: a name, a code, a link and a token."""

import re
import secrets
import unicodedata
from collections.abc import Sequence
from hashlib import sha256
from urllib.parse import parse_qs, unquote, urlsplit

from ...model.cards import spellings
from ...model.errors import MatchError
from ...model.names import look_up, quoted
from .requests import LONGEST_TEXT

LONGEST_NAME = 24
CODE_LENGTH, PIN_LENGTH = 8, 6
# Digits sound unlike each other, and a phone has a pad for them. 0 and 1 pass for letters.
_DIGITS = "23456789"
_JOINERS = "\u200c\u200d"  # Emoji and several scripts need them.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Unicode counts them as letters or symbols.
_CODE_ALONE = "A code alone does not say which server has it."


def checked_name(name: object) -> str:
    """A person's name, with its spacing tidied."""
    if not isinstance(name, str):
        raise MatchError(f'Give a name as text, such as "Ann", not {quoted(name)}.')
    tidy = unicodedata.normalize("NFC", " ".join(name.split())[:LONGEST_TEXT])
    if len(tidy) > LONGEST_NAME:
        raise MatchError(f"That name is too long: use up to {LONGEST_NAME} characters.")
    if any(unicodedata.category(c) in ("Cc", "Cf", "Cs") and c not in _JOINERS for c in tidy):
        raise MatchError("That name has an invisible character in it. Type it afresh.")
    if not any(unicodedata.category(c)[0] not in "CMZ" and c not in _BLANKS for c in tidy):
        raise MatchError("Give a name, so that the others know who you are.")
    return tidy


def name_key(name: str) -> str:
    """Equal for names that would pass for each other."""
    plain = "".join(c for c in name if c not in _JOINERS + _BLANKS)
    return " ".join(unicodedata.normalize("NFKC", plain).casefold().split())


def place_of(seat: str, characters: Sequence[str], names: Sequence[str]) -> int:
    """Which seat is meant. A character's exact name wins, so nobody can pose as another's seat."""
    keys = list(map(name_key, names))
    if seat not in characters and (key := name_key(seat)) and key in keys:
        return keys.index(key)
    return characters.index(look_up(seat, spellings(characters), "player"))


def new_code() -> str:
    """A code for a match or a class."""
    return "".join(secrets.choice(_DIGITS) for _ in range(CODE_LENGTH))


def new_pin() -> str:
    """What lets one new device take a seat, once."""
    return new_code()[:PIN_LENGTH]


def digits_in(typed: str) -> str:
    """What was typed, without the spaces and dashes that people add."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed[:LONGEST_TEXT]))


def spaced(code: str) -> str:
    """A code or a PIN as it is read aloud."""
    return f"{code[: len(code) // 2]} {code[len(code) // 2 :]}"


def read_code(typed: str) -> str:
    """The code in what someone has typed, or in a link that they have pasted."""
    _, is_link, rest = typed.rpartition("/join/")
    code = digits_in(unquote(re.split("[/?#]", rest)[0] if is_link else rest))
    if not re.fullmatch(rf"[0-9]{{{CODE_LENGTH}}}", code):
        raise MatchError(f"A code is {CODE_LENGTH} digits, not {quoted(typed)}.")
    return code


def read_server(address: object) -> tuple[str, str]:
    """A server's address with a slash at its end, and any Jupyter token that was in it."""
    text = address.strip() if isinstance(address, str) else ""
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if text.replace(" ", "").isdecimal():  # A resolver would take it for a network address.
        raise MatchError(f"{_CODE_ALONE} Give the address that clue-widgets printed.")
    if not usable or parts.username or len(text) > LONGEST_TEXT or not text.isprintable():
        # The address is not repeated, since it may hold a password or a token.
        raise MatchError('That is not a server’s address, such as "http://127.0.0.1:8866".')
    token = parse_qs(parts.query).get("token", [""])[0].strip()
    if not (token.isascii() and token.isprintable()):
        raise MatchError("The token in that address has a character that no token has.")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}/", token


def read_link(link: object) -> tuple[str, str]:
    """The server and the code in the link of a match or a class."""
    if not (isinstance(link, str) and "/join/" in link):
        raise MatchError(
            'Give the whole link, such as "http://127.0.0.1:8866/join/23456789". ' + _CODE_ALONE
        )
    return read_server(link.rpartition("/join/")[0])[0], read_code(link)


def new_token() -> str:
    """A device makes its own, so that it can ask again if the server's answer is lost."""
    return secrets.token_hex(16)


def device_of(token: object) -> str:
    """What the server keeps of a token."""
    if not (isinstance(token, str) and re.fullmatch("[0-9a-f]{32}", token)):
        raise MatchError("That is not a token. Give all 32 characters of `token`, as it was.")
    return sha256(token.encode()).hexdigest()
