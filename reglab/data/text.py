"""Bytes into text."""

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]


def detect_encoding(data: bytes) -> str | None:
    """None if the bytes are not text."""
    # Tables and links are mostly digits and punctuation, which would count as noise.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1e9, preemptive_behaviour=False)
    # Best first, except that bytes are not valid UTF-8 by chance.
    return min((match.encoding for match in found), key=lambda name: name != "utf_8", default=None)
