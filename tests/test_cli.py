import base64
import json
import re

import numpy as np
import pandas as pd
import pytest

from reglab.cli import main, streamlit_arguments

TALK = "# Week 3\n## One\n/descent\n## Two\n/paths?hold_out=0\n"


def export(folder, text, *flags):
    (folder / "talk.md").write_text(text, "utf-8")
    main(["export", str(folder / "out.html"), "--talk", str(folder / "talk.md"), *flags])
    return (folder / "out.html").read_text("utf-8")


def test_export_writes_a_talk_and_never_overwrites_one(tmp_path, capsys):
    assert "<title>Week 3</title>" in export(tmp_path, TALK)
    assert "2 steps" in capsys.readouterr().out
    with pytest.raises(SystemExit):
        main(["export", str(tmp_path / "talk.md")])
    assert (tmp_path / "talk.md").read_text("utf-8") == TALK
    with pytest.raises(SystemExit, match="Step 1"):
        export(tmp_path, "## Broken\n/nowhere")
    assert "Week 3" in (tmp_path / "out.html").read_text("utf-8")


def test_export_embeds_the_pictures_and_the_table_beside_the_talk(tmp_path, capsys):
    X = np.random.default_rng(0).normal(size=(60, 3))
    table = pd.DataFrame({"price": X @ [3, 1, 0] + X[::-1, 0], "area": X[:, 0], "age": X[:, 1]})
    table.to_csv(tmp_path / "my houses.csv", index=False)
    (tmp_path / "a b.png").write_bytes(b"picture")
    text = "## A\n![Alt](a b.png)\n## B\n/paths\nData: my houses.csv\nTarget: price\n## C\n/paths"
    page = export(tmp_path, text, "--app", "https://demo.example/")
    views = json.loads(re.search('id="show"[^>]*>(.*?)</script>', page)[1])["views"]
    assert f"data:image/png;base64,{base64.b64encode(b'picture').decode()}" in views["at=1"]["text"]
    own = re.search(f'data-scene="{views["at=2"]["scene"]}"[^>]*>(.*?)</script>', page)[1]
    assert {tag["text"] for tag in json.loads(own)["scene"]["panels"][0]["tags"]} == {"area", "age"}
    assert [it["app"] for it in views.values()] == ["", "", "https://demo.example/paths?guide=0"]
    assert "embeds pictures of my houses.csv" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("![a](../secret.png)", "in the talk's own folder"),
        ("![a](https://elsewhere.example/a.png)", "in the talk's own folder"),
        ("![a](talk.md)", "PNG, JPEG"),
        ("/paths\nData: /table.csv", "in the talk's own folder"),
        ("/paths\nData: missing.csv", "missing.csv is not among"),
        ("/paths\nData: table.csv, target: nothing", "nothing"),
        ("/penalty\nData: table.csv, b", "takes no table"),
    ],
)
def test_export_refuses_files_that_it_cannot_use(tmp_path, step, message):
    (tmp_path / "table.csv").write_text(
        "a,b\n" + "".join(f"{i % 7}.5,{i * i}\n" for i in range(30))
    )
    with pytest.raises(SystemExit, match=f"Step 1.*{message}.*Line"):
        export(tmp_path, f"## One\n{step}")


def test_site_leaves_a_folder_of_other_files_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match="holds other files"):
        main(["site", str(tmp_path)])
    assert [it.read_text() for it in tmp_path.iterdir()] == ["mine"]


def test_the_command_listens_on_localhost_unless_told_otherwise(monkeypatch):
    monkeypatch.delenv("STREAMLIT_SERVER_ADDRESS", raising=False)
    flags = streamlit_arguments(["--server.port", "9"])[2:]
    assert flags == ["--server.address", "localhost", "--server.port", "9"]
