"""What people and programs give to get into a match: a name, a code, a link and a token."""

import re
import secrets
import unicodedata
from hashlib import sha256
from urllib.parse import parse_qs, unquote, urlsplit

from ...model.errors import MatchError
from ...model.names import quoted

LONGEST_NAME = 24
CODE_LENGTH = 8
# Digits sound unlike each other, and a phone has a pad for them. 0 and 1 pass for letters.
_DIGITS = "23456789"
_JOINERS = "\u200c\u200d"  # Emoji and several scripts need them.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Unicode counts them as letters or symbols.


def checked_name(name: object) -> str:
    """A person's name, with its spacing tidied."""
    if not isinstance(name, str):
        raise MatchError(f'Give a name as text, such as "Ann", not {quoted(name)}.')
    tidy = unicodedata.normalize("NFC", " ".join(name.split()))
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


def new_code() -> str:
    """A code for a match."""
    return "".join(secrets.choice(_DIGITS) for _ in range(CODE_LENGTH))


def spaced(code: str) -> str:
    """A code as it is read aloud."""
    return f"{code[:4]} {code[4:]}"


def read_code(typed: str) -> str:
    """The code in what someone has typed, or in a link that they have pasted."""
    text = unicodedata.normalize("NFKC", typed)
    if link := re.search(r".*/join/([^/?#]+)", text):
        text = unquote(link[1])
    code = re.sub(r"[\W_]", "", text)
    if not re.fullmatch(rf"[0-9]{{{CODE_LENGTH}}}", code):
        raise MatchError(f"A table’s code is {CODE_LENGTH} digits, not {quoted(typed)}.")
    return code


def read_server(address: object) -> tuple[str, str]:
    """A server's address with a slash at its end, and any Jupyter token that was in it."""
    text = address.strip() if isinstance(address, str) else ""
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or parts.username:
        # The address is not repeated, since it may hold a password or a token.
        raise MatchError('That is not a server’s address, such as "http://127.0.0.1:8866".')
    token = parse_qs(parts.query).get("token", [""])[0]
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}/", token


def read_link(link: object) -> tuple[str, str]:
    """The server and the code in a match's link."""
    if not (isinstance(link, str) and "/join/" in link):
        raise MatchError(
            'Give the whole link of a match, such as "http://127.0.0.1:8866/join/23456789". '
            "A code alone does not say which server has it."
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
