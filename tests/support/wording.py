"""The words that a visitor reads in a view."""

import html
import json
import re

from reglab.data.builtin import breast_cancer

# Names that Chinese readers also know in Latin letters.
_NAMES = r"(?i)lasso|dropout|ElasticNetCV|scikit-learn|alpha|l1_ratio|sigmoid|soft|sign|project"
_TEXT_KEYS = {
    "title",
    "description",
    "text",
    "words",
    "legend",
    "ticktext",
    "readouts",
    "note",
    "check",
    "name",
    "hovertemplate",
}


def words_of(viewed):
    def walk(node, wanted=False):
        if isinstance(node, dict):
            for key, value in node.items():
                yield from value if key == "jumps" else walk(value, key in _TEXT_KEYS)
        elif isinstance(node, list):
            for item in node:
                yield from walk(item, wanted)
        elif wanted and isinstance(node, str):
            yield node

    view, tables = viewed.view, viewed.encoded.outline.tables if viewed.encoded else {}
    scene = json.loads(viewed.encoded.json)["scene"] if viewed.encoded else {}
    pieces = re.split("</?(?:option|label|span|button)[^>]*>", view.controls)
    headings = [it for title, table in tables.items() for it in (title, *table)]
    return [*walk(scene), *pieces, *headings, view.failure, scene.get("formula", "")]


def english_in(texts):
    """Texts with an English word and no Chinese. The breast cancer features keep their names."""
    known = "|".join([_NAMES, *sorted(breast_cancer()[2], key=len, reverse=True)])
    bare = (
        re.sub(known, "", html.unescape(re.sub(r"<[^>]*>|%\{[^}]*\}", " ", it))) for it in texts
    )
    return sorted(
        {it.strip() for it in bare if re.search("[A-Za-z]{4}", it) and not re.search("[一-鿿]", it)}
    )
