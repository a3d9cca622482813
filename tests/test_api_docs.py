import re
from pathlib import Path

import pytest


@pytest.mark.filterwarnings("error")
def test_the_examples_run():
    page = (Path(__file__).parents[1] / "docs" / "api.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", page, flags=re.DOTALL)
    assert examples
    exec("\n".join(examples), {})
