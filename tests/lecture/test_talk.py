import re
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

import numpy as np
import pytest
from reglab.lecture.slides import talk_html

from reglab.cli import main, streamlit_arguments
from reglab.lecture.talk import BUILT_IN, TalkError, decode_talk, pack, parse_talk, unpack
from reglab.player import Play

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
    assert (talk.title, first.headline, first.answer) == (
        "Week 3",
        "Größe und λ",
        "Because: reasons.",
    )
    assert (first.link.values.penalty, first.link.position) == ("ridge", {"lam": 12.5})
    assert first.play == Play("lam", 300) and second.link.values.hold_out is False


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("", "no link"),
        ("/pathz", "no lesson called 'pathz'"),
        ("/paths?lambda=3", "no setting 'lambda'"),
        ("/paths?lam=-3", "lam must be a number from"),
        ("/paths?data=upload", "data must be one of"),
        ("/paths\n/descent", "more than one link"),
        ("/paths\nSome prose here", "is not a link"),
        ("/paths\nPlay: step to 3", "this lesson plays lam"),
        ("/descent\nPlay: step to 500", "from 0 to 100"),
        ("/descent?penalty=none\nPlay: lam to 3", "no lam to play"),
        ("/descent?view=race&methods=", "at least one method"),
        (f"/paths\nAnswer: {'long ' * 50}", "at most 200"),
    ],
)
def test_a_mistake_names_its_step(step, message):
    with pytest.raises(TalkError, match=rf"^Step 2 \(“Oops”\): .*{re.escape(message)}"):
        talk_html(parse_talk(f"## Fine\n/geometry\n## Oops\n{step}"))


@pytest.mark.parametrize("text", ["", "/paths", "## a\n/paths\n" * 61, "> x" * 10_000])
def test_what_is_not_a_talk_is_refused(text):
    with pytest.raises(TalkError):
        parse_talk(text)


def test_a_talk_survives_the_address_and_damage_is_noticed():
    assert unpack(pack(TALK)) == TALK
    huge = urlsafe_b64encode(zlib.compress(b" " * 10_000_000)).decode()
    for packed in (pack(TALK)[:-8], "é", huge):
        with pytest.raises(TalkError, match="damaged"):
            unpack(packed)


def test_the_documented_talk_opens():
    page = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8")
    (example,) = re.findall(r"```markdown\n(.*?)```", page, re.DOTALL)
    assert len(parse_talk(example).steps) == 2


def ends(headline, fact):
    """A fact before and after the step's animation."""
    (step,) = (step for step in parse_talk(BUILT_IN).steps if headline in step.headline)
    positions = step.link.position[step.play.id], step.play.to
    scene = step.link.lesson.scene(step.link.values, positions if step.play.id == "lam" else ())
    return scene.facts[fact][np.searchsorted(scene.sweep(step.play.id).values, positions)]


def test_the_answers_that_no_lesson_preset_covers():
    for headline in ("circle or diamond", "Where the lasso", "kink"):
        assert (ends(headline, "lasso") == 0).tolist() == [[False, False], [False, True]]
        assert ends(headline, "ridge").all()
    assert np.count_nonzero(ends("Ten features", "lasso"), axis=1).tolist() == [10, 4]
    (choosing,) = (step for step in parse_talk(BUILT_IN).steps if "Choose λ" in step.headline)
    assert (
        choosing.play.to == choosing.link.lesson.scene(choosing.link.values).sweeps[0].jumps["1 SE"]
    )


def test_export_writes_a_talk_and_never_overwrites_one(tmp_path, capsys):
    talk, output = tmp_path / "talk.md", tmp_path / "out.html"
    talk.write_text(TALK, "utf-8")
    main(["export", str(output), "--talk", str(talk)])
    assert (
        "<title>Week 3</title>" in output.read_text("utf-8")
        and "2 steps" in capsys.readouterr().out
    )
    with pytest.raises(SystemExit):
        main(["export", str(talk)])
    assert talk.read_text("utf-8") == TALK
    talk.write_text("## Broken\n/nowhere")
    with pytest.raises(SystemExit, match="Step 1"):
        main(["export", str(output), "--talk", str(talk)])
    assert "Week 3" in output.read_text("utf-8")


def test_the_command_listens_on_localhost_unless_told_otherwise(monkeypatch):
    monkeypatch.delenv("STREAMLIT_SERVER_ADDRESS", raising=False)
    flags = streamlit_arguments(["--server.port", "9"])[2:]
    assert flags == ["--server.address", "localhost", "--server.port", "9"]
