"""The pictures that a talk names, from the files that came with it."""

import base64
from collections.abc import Callable
from pathlib import PurePosixPath
from urllib.parse import unquote

from reglab.language import tr

PICTURE_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",  # In an img element it can run no script and fetch nothing.
}
MOST_PICTURE_MB = 2

Read = Callable[[str], bytes | None]  # a file's bytes by its name, if it is there


def file_name(text: str) -> str:
    """A name within the talk's own folder. A talk from someone else may not reach beyond it."""
    path = PurePosixPath(unquote(text).replace("\\", "/"))
    if ":" in text or path.is_absolute() or ".." in path.parts:
        fault = tr("{name} must be a file in the talk's own folder")
        raise ValueError(fault.format(name=text))
    return str(path)


def picture_address(read: Read, text: str) -> str:
    name = file_name(text)
    kind = PICTURE_TYPES.get(PurePosixPath(name).suffix.lower())
    if not kind:
        raise ValueError(tr("a picture is a PNG, JPEG, GIF, WebP or SVG file"))
    data = read(name)
    if data is None:
        raise ValueError(tr("{name} is not among the talk's files").format(name=name))
    if len(data) > MOST_PICTURE_MB << 20:
        raise ValueError(tr("a picture has at most {size} MB").format(size=MOST_PICTURE_MB))
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
