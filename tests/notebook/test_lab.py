import json
import re
from pathlib import Path

import pytest

LAB = json.loads((Path(__file__).parents[2] / "examples" / "lab.ipynb").read_text("utf-8"))
CODE = [cell for cell in LAB["cells"] if cell["cell_type"] == "code"]
ANSWERS = {
    "three_lam": "4000",
    "chosen_lam": "cv.best_lam",
    "first_zero": '"s4"',
    "rate": "0.7",
    "tumour_lam": "100",
}


def test_it_is_saved_without_outputs():
    assert CODE and not any(cell["outputs"] or cell["execution_count"] for cell in CODE)


@pytest.mark.parametrize(("answers", "mark"), [({}, "✗"), (ANSWERS, "✓")])
def test_it_runs_and_only_the_answers_pass(answers, mark, capsys):
    source = "\n".join("".join(cell["source"]) for cell in CODE)
    for name, answer in answers.items():
        source = re.sub(rf"^{name} = .*", f"{name} = {answer}", source, flags=re.MULTILINE)
    exec(source, {})
    assert re.findall("[✓✗]", capsys.readouterr().out) == [mark] * len(ANSWERS)
