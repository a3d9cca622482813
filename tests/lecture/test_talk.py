import html
import re
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

import pytest

from reglab.lecture.export import talk_html, viewed_slides
from reglab.lecture.packing import decode_talk, pack, unpack
from reglab.lecture.show import Show
from reglab.lecture.talk import TalkError, parse_talk
from reglab.lessons import lesson_named
from reglab.player.show import Play

TALK = """\
# Week 3
## Größe und λ
https://demo.example/~/+/descent?penalty=ridge&lam=12.5&present=1
> my note
question: Why?
Play: λ to 300
Answer: Because: reasons.

## Wrapped by an editor
[paths](http://localhost:8501/paths?hold_out=0)
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_talk_reads_the_same_however_it_was_saved(encoding, newline):
    talk = parse_talk(decode_talk(TALK.replace("\n", newline).encode(encoding)))
    first, second = talk.steps
    assert (talk.title, first.headline, first.notes) == ("Week 3", "Größe und λ", ["my note"])
    assert [it.words for it in first.clicks] == [
        [("question", "Why?")],
        [("answer", "Because: reasons.")],
    ]
    assert first.query(0) == {"penalty": "ridge", "lam": "12.5"} and first.query(1)["lam"] == "300"
    assert first.clicks[1].play == Play("lam", 300) and second.query(0) == {"hold_out": "0"}


def views(text):
    return [viewed.view for _, viewed in viewed_slides(Show(None, parse_talk(text)))]


def seen(view):
    """The words on screen."""
    shown = re.sub("<div class=rl-unseen>.*?</div>(?=<div|$)", "", view.text, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", shown)).split())


def test_a_talk_of_the_first_format_opens_unchanged():
    text = (Path(__file__).parent / "version_1" / "talk.md").read_text("utf-8")
    expected = re.findall(
        r"## (.*)\n/(\w+).*\nQuestion: (.*)\nPlay: (\w+) to (.*)\nAnswer: (.*)", text
    )
    shown = views(unpack(pack(text)))
    assert len(shown) == 2 * len(expected) == 40
    for (headline, slug, question, id, to, answer), asked, answered in zip(
        expected, shown[::2], shown[1::2], strict=True
    ):
        assert (html.unescape(asked.headline), seen(asked), seen(answered)) == (
            headline,
            question,
            answer,
        )
        assert asked.name.startswith(f"reglab-{slug}") and asked.scene == answered.scene
        assert asked.layout == "above" and float(answered.values[id]) == float(to)


def test_the_first_formats_lines_may_come_in_any_order_and_stay_plain():
    line = "Is 2*3*4 < x**2, `a` or <b>_b_</b> &amp; $5 and $6?"
    asked, answered = views(f"### One\nAnswer: Yes\nPLAY: lam to 9\npaths\nQuestion: {line}")
    assert (seen(asked), seen(answered)) == (line, "Yes")
    assert asked.scene == views("## Bare\n/paths?guide=0\nPlay: lam to 9")[0].scene


def test_a_title_slide_and_a_derivation_line_by_line():
    shown = views(
        "# Week 3\nBy *the* course\n\n---\n## Derivation\nFirst\n$$\n> a\n$$\nClick:\n$$b$$\n"
        "Click: Last\n\n---\n## 总结\n没有空格的一句话。\n- one\n- two"
    )
    assert [(it.layout, it.scene) for it in shown] == [("alone", "")] * 5
    assert [it.headline for it in shown] == ["Week 3", *["Derivation"] * 3, "总结"]
    assert [it.text.count("rl-unseen") for it in shown] == [0, 2, 1, 0, 0]
    assert "<em>the</em>" in shown[0].text and 'aria-label="&gt; a"' in shown[1].text
    assert seen(shown[4]) == "没有空格的一句话。 one two"


def test_a_talks_text_stays_text():
    (view,) = views(
        "## <script>a</script>\n<img src=x onerror=a()> [x](javascript:a) "
        "$\\color{url(http://elsewhere)}{x}$ [y]{ridge} [z]{nocolour}\n> <b>note"
    )
    markup = view.headline + view.text + view.notes
    assert set(re.findall(r"<(\w+)", markup)) == {"div", "p", "svg", "path", "b"}
    assert re.findall(r'style="(?:fill|color):([^";]*)', markup) == [
        "currentColor",
        "var(--rl-ridge)",
    ]


def test_any_slider_plays_from_pictures_solved_on_the_way():
    before, after = views("## Rate\n/descent?method=gradient&rate=0.1\nPlay: α to 2")
    rates = [float(text) for text, _ in after.film]
    assert rates[0] == 0.1 and rates == sorted(rates) and 1.5 < rates[-1] < 2
    assert len({scene for _, scene in after.film}) == len(rates) and not before.film
    assert (before.values["rate"], after.values["rate"]) == ("0.1", "2")


def test_a_link_to_a_guides_step_shows_that_steps_picture():
    (view,) = views("## From the guide\n/penalty?guide=1")
    assert view.scene == next(viewed_slides(Show.of(lesson_named("penalty"))))[1].view.scene


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("Play: lam to 3", "no link"),
        ("/pathz", "no lesson called 'pathz'"),
        ("/paths?lambda=3", "no setting 'lambda'"),
        ("/paths?lam=-3", "lam must be a number from"),
        ("/paths?data=upload", "data must be one of"),
        ("/penalty?guide=99", "the guide has steps 1 to"),
        ("/paths?panels=nothing", "nothing called 'nothing'"),
        ("/paths\n/descent", "more than one link"),
        ("/paths\nPlay: step to 3", "this lesson plays lam"),
        ("/paths\nSet: penalty=l2", "penalty must be one of"),
        ("/paths\nAnswer: a\nAnswer: b", "only one such line"),
        ("/descent\nPlay: step to 500", "from 0 to 100"),
        ("/descent?penalty=none\nPlay: lam to 3", "no lam to play"),
        ("/descent?view=race&methods=", "at least one method"),
        (f"/paths\nAnswer: {'long ' * 50}", "at most 200"),
        ("Text\n$\\frac{$", "formula cannot be read"),
        ("Text\n![a](https://elsewhere.example/a.png)", "not among the talk's files"),
    ],
)
def test_a_mistake_names_its_step_and_quotes_its_line(step, message):
    quoted = f"Line {4 + step.count(chr(10))} reads “{step.splitlines()[-1].strip()[:100]}”."
    pattern = rf"^Step 2 \(“Oops”\): .*{re.escape(message)}.*{re.escape(quoted)}$"
    with pytest.raises(TalkError, match=pattern):
        talk_html(Show(None, parse_talk(f"## Fine\n/geometry\n## Oops\n{step}")))


@pytest.mark.parametrize(
    "text", ["", "/paths", "## a\n/paths\n" * 61, "## a\n$$\nx", "> x" * 10_000]
)
def test_what_is_not_a_talk_is_refused(text):
    with pytest.raises(TalkError):
        parse_talk(decode_talk(text.encode()))


def test_a_talk_survives_the_address_and_damage_is_noticed():
    assert unpack(pack(TALK)) == TALK
    huge = urlsafe_b64encode(zlib.compress(b" " * 10_000_000)).decode()
    for packed in (pack(TALK)[:-8], "é", huge):
        with pytest.raises(TalkError, match="damaged"):
            unpack(packed)


def test_the_documented_talks_open():
    page = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8")
    examples = re.findall(r"```markdown\n(.*?)```", page, re.DOTALL)
    assert [len(parse_talk(example).steps) for example in examples] == [2, 5]
