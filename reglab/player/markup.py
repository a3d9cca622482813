"""Markdown and LaTeX as HTML in which an author's text stays text and nothing is fetched."""

import html
import re
import threading
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
lazy from ziamath.config import config
lazy from ziamath.zmath import Latex

from reglab.language import tr
from reglab.player.assets import palette

LONGEST_FORMULA = 800
_EM = 20  # ziamath's font size
_COLOURED = re.compile(r"\[((?:\$[^$]*\$|[^\[\]])+)\]\{(\w+)\}")
_SPACED_PICTURE = re.compile(r"(!\[[^\]\n]*\]\()([^<>\n\")]* [^<>\n\")]*)\)")
_PUNCTUATED = re.compile(r"<svg(?:[^<]++|<(?!/svg))*+</svg>[.,;:?)，。；：？、）]")
_typesetting = threading.Lock()  # ziamath reads its font through one file handle.


class MarkupError(ValueError):
    """`source` is the text at fault."""

    def __init__(self, message: str, source: str) -> None:
        super().__init__(message)
        self.source = source


def markdown_html(text: str, picture: Callable[[str], str] = lambda name: "data:,") -> str:
    """`picture` gives the data address of a file that the text names."""
    text = _SPACED_PICTURE.sub(r"\1<\2>)", text)  # Markdown wants <> round a name with a space.
    return _unbroken(_parser(True).render(text, {"picture": picture}))


def line_html(text: str) -> str:
    """One line, in which only formulas and [coloured words]{role} are markup."""
    try:
        return _unbroken(_parser(False).renderInline(text))
    except MarkupError:
        return html.escape(text)  # Two dollar signs that were not a formula.


def _unbroken(markup: str) -> str:
    """Keeps punctuation on the line of the formula before it."""
    return _PUNCTUATED.sub(r'<span class="rl-unbroken">\g<0></span>', markup)


def formula_html(formula: str) -> str:
    return line_html(formula) if "$" in formula or not formula else latex_svg(formula)


@lru_cache(maxsize=1024)
def latex_svg(latex: str, inline: bool = True) -> str:
    """Outlines, which need no font. `\\color{role}` takes a colour of the palette."""
    if len(latex) > LONGEST_FORMULA:
        fault = tr("a formula has at most {count} characters").format(count=LONGEST_FORMULA)
        raise MarkupError(fault, latex)
    source = latex.replace(r"\operatorname*", r"\operatorname")  # ziamath would draw the star.
    with _typesetting:
        config.svg2, config.precision = False, 2
        try:
            picture = Latex(source, size=_EM, color="currentColor", inline=inline).svgxml()
        except Exception as error:  # Its parsers have no common error.
            raise MarkupError(tr("this formula cannot be read"), latex) from error
    _, top, width, height = map(float, picture.attrib["viewBox"].split())
    style = f"width:{width / _EM:.2f}em;vertical-align:{-(height + top) / _EM:.2f}em"
    shapes = "".join(map(_shape, picture))
    return (
        f'<svg class="rl-math" role="img" aria-label="{html.escape(latex)}" style="{style}" '
        f'viewBox="{picture.attrib["viewBox"]}">{shapes}</svg>'
    )


def _shape(node: Element) -> str:
    def paint(color: str) -> str:
        return f"var(--rl-{color})" if color in palette() and color != "none" else "currentColor"

    attributes = node.attrib
    painted = {key: attributes[key] for key in ("fill", "stroke") if key in attributes}
    if "stroke" not in painted and "fill" in painted:  # At text size, the hairlines would vanish.
        painted["stroke"], attributes = painted["fill"], {**attributes, "stroke-width": "0.3"}
    style = ";".join(f"{key}:{it if it == 'none' else paint(it)}" for key, it in painted.items())
    geometry = (
        f'{key}="{html.escape(value)}"' for key, value in attributes.items() if key not in painted
    )
    inner = "".join(map(_shape, node))
    return f'<{node.tag} {" ".join(geometry)} style="{style}">{inner}</{node.tag}>'


@cache
def _parser(whole: bool) -> MarkdownIt:
    parser = MarkdownIt("js-default") if whole else MarkdownIt("zero")
    parser.use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False)
    parser.inline.ruler.before("link", "colour", _colour)
    parser.add_render_rule("math_inline", _math)
    parser.add_render_rule("math_block", _math)
    parser.add_render_rule("image", _image)
    parser.add_render_rule("link_open", _link)
    return parser


def _colour(state: StateInline, silent: bool) -> bool:
    found = _COLOURED.match(state.src, state.pos, state.posMax)
    if not found or found[2] not in palette():
        return False
    if not silent:
        state.push("colour_open", "b", 1).attrSet("style", f"color:var(--rl-{found[2]})")
        end, (state.pos, state.posMax) = state.posMax, found.span(1)
        state.md.inline.tokenize(state)
        state.posMax = end
        state.push("colour_close", "b", -1)
    state.pos = found.end()
    return True


def _math(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    token = tokens[index]
    picture = latex_svg(token.content.strip(), inline=not token.block)
    return f'<div class="rl-equation">{picture}</div>' if token.block else picture


def _image(_: Any, tokens: Sequence[Token], index: int, __: Any, env: dict[str, Any]) -> str:
    token = tokens[index]
    address = env["picture"](str(token.attrs["src"]))
    return f'<img src="{html.escape(address)}" alt="{html.escape(token.content)}">'


def _link(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    address = html.escape(str(tokens[index].attrs["href"]))
    return f'<a href="{address}" target="_blank" rel="noreferrer">'
