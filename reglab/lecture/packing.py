"""A lecturer's own talk as it travels: the bytes of a file, and a parameter of the address."""

import base64
import zlib

from reglab.data.text import detect_encoding
from reglab.language import tr
from reglab.lecture.talk import TalkError

MOST_BYTES = 20_000


def decode_talk(data: bytes) -> str:
    _check_size(len(data))
    encoding = detect_encoding(data)
    if encoding is None:
        raise TalkError(tr("The talk is not a text file. Save it as plain text."))
    return data.decode(encoding).removeprefix("\ufeff")


def pack(text: str) -> str:
    """A talk as a URL parameter, so that a reload keeps it."""
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpack(packed: str) -> str:
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(f"{packed}=="), 4 * MOST_BYTES).decode()
    except ValueError, zlib.error:
        text = ""
    if not text or not inflater.eof:
        raise TalkError(tr("The talk in this link is damaged or cut short. Open its file again."))
    _check_size(len(text))
    return text


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise TalkError(tr("A talk file has at most {size} kB.").format(size=MOST_BYTES // 1000))
