"""The `reglab` command: start the app, export a talk, or write the site."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

lazy from reglab.language import LANGUAGES, speaking
lazy from reglab.lecture.export import talk_html
lazy from reglab.lecture.folder import show_from
lazy from reglab.lecture.show import Show
lazy from reglab.lecture.talk import COURSES, TalkError, ready_made
lazy from reglab.site.writer import SiteError, write_site
lazy from reglab.ui.server import run_streamlit

_PACKAGE = Path(__file__).parent
_USAGE = """\
reglab [STREAMLIT FLAGS]                 start the app, e.g. reglab --server.port 8600
       reglab export FILE.html [--talk FILE]    write a talk as one offline file
       reglab site DIR [--app URL]              write the whole course as static files"""


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if arguments[:1] == ["export"]:
        _export(arguments[1:])
    elif arguments[:1] == ["site"]:
        _site(arguments[1:])
    else:
        _, flags = argparse.ArgumentParser(usage=_USAGE, allow_abbrev=False).parse_known_args(
            arguments
        )
        _serve(flags)


def streamlit_arguments(flags: Sequence[str]) -> list[str]:
    # A wheel carries the app inside the package; a checkout has it alongside.
    app = next(
        p for p in (_PACKAGE / "app" / "serve.py", _PACKAGE.parent / "serve.py") if p.exists()
    )
    address = os.environ.get("STREAMLIT_SERVER_ADDRESS", "localhost")
    return ["run", str(app), "--server.address", address, *flags]  # The last of a flag wins.


def _serve(flags: Sequence[str]) -> None:
    os.environ.setdefault("REGLAB_MEMORY_MB", "4000")  # Room for the largest tables.
    run_streamlit(streamlit_arguments(flags))


def _export(arguments: Sequence[str]) -> None:
    parser = _parser("export", "Write a talk as one HTML file.")
    parser.add_argument("output", type=Path, help="the HTML file to write")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--talk", type=Path, metavar="FILE", help="your own talk file")
    source.add_argument("--course", choices=COURSES, default=COURSES[0], help="a ready-made talk")
    parser.add_argument(
        "--lang", choices=LANGUAGES, default="en", help="of the pictures and buttons"
    )
    options = parser.parse_args(arguments)
    if options.output.suffix.lower() not in (".html", ".htm"):
        # Most often the talk file in the wrong place, which must not be overwritten.
        parser.error(f"{options.output} must end in .html")
    try:
        with speaking(options.lang):
            show = (
                show_from(options.talk) if options.talk else Show(None, ready_made(options.course))
            )
            options.output.write_bytes(talk_html(show, options.app))
    except (TalkError, OSError) as error:
        sys.exit(f"reglab export: {error}")
    megabytes = options.output.stat().st_size / 1e6
    print(f"Wrote {options.output}: {len(show.steps)} steps, {megabytes:.1f} MB")
    if tables := sorted({step.data for step in show.steps} - {""}):
        print(f"It embeds pictures of {', '.join(tables)}, and so some of the numbers in there.")


def _site(arguments: Sequence[str]) -> None:
    parser = _parser("site", "Write the whole course as static files.")
    parser.add_argument("folder", type=Path, metavar="DIR", help="new, empty, or an earlier site")
    options = parser.parse_args(arguments)
    try:
        write_site(options.folder, options.app, report=lambda page: print(f"Wrote {page}"))
    except (SiteError, OSError) as error:
        sys.exit(f"reglab site: {error}")
    print(f"Open {options.folder / 'index.html'}, or put the folder on a static host.")


def _parser(command: str, description: str) -> argparse.ArgumentParser:
    def address(text: str) -> str:
        if text and not text.startswith(("https://", "http://")):
            raise argparse.ArgumentTypeError(f"{text} must begin with https:// or http://")
        return text.partition("?")[0]

    parser = argparse.ArgumentParser(prog=f"reglab {command}", description=description)
    purpose = "a running reglab, to which each step then links"
    parser.add_argument("--app", type=address, default="", metavar="URL", help=purpose)
    return parser
