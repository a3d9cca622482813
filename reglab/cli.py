"""The `reglab` command: start the app, or export a talk."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

_PACKAGE = Path(__file__).parent
_USAGE = """\
reglab [STREAMLIT FLAGS]                 start the app, e.g. reglab --server.port 8600
       reglab export FILE.html [--talk FILE]    write a talk as one offline file"""


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if arguments[:1] == ["export"]:
        _export(arguments[1:])
    else:
        _, flags = argparse.ArgumentParser(usage=_USAGE, allow_abbrev=False).parse_known_args(
            arguments
        )
        _serve(flags)


def streamlit_arguments(flags: Sequence[str]) -> list[str]:
    # A wheel carries the app inside the package; a checkout has it alongside.
    app = next(p for p in (_PACKAGE / "app" / "app.py", _PACKAGE.parent / "app.py") if p.exists())
    address = os.environ.get("STREAMLIT_SERVER_ADDRESS", "localhost")
    return ["run", str(app), "--server.address", address, *flags]  # The last of a flag wins.


def _serve(flags: Sequence[str]) -> None:
    from reglab.ui.server import run_streamlit

    os.environ.setdefault("REGLAB_MEMORY_MB", "4000")  # Room for the largest tables.
    run_streamlit(streamlit_arguments(flags))


def _export(arguments: Sequence[str]) -> None:
    from reglab.lecture.export import talk_html
    from reglab.lecture.packing import decode_talk
    from reglab.lecture.show import Show
    from reglab.lecture.talk import TalkError, parse_talk, ready_made

    parser = argparse.ArgumentParser(
        prog="reglab export", description="Write a talk as one HTML file."
    )
    parser.add_argument("output", type=Path, help="the HTML file to write")
    parser.add_argument("--talk", type=Path, metavar="FILE", help="your own talk file")
    options = parser.parse_args(arguments)
    if options.output.suffix.lower() not in (".html", ".htm"):
        # Most often the talk file in the wrong place, which must not be overwritten.
        parser.error(f"{options.output} must end in .html")
    try:
        talk = (
            parse_talk(decode_talk(options.talk.read_bytes()))
            if options.talk
            else ready_made("first")
        )
        options.output.write_bytes(talk_html(Show(None, talk)))
    except (TalkError, OSError) as error:
        sys.exit(f"reglab export: {error}")
    megabytes = options.output.stat().st_size / 1e6
    print(f"Wrote {options.output}: {len(talk.steps)} steps, {megabytes:.1f} MB")
