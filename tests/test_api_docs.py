import re
from pathlib import Path

import pytest


@pytest.mark.filterwarnings("error", "ignore:path is deprecated")  # From importing ziamath.
@pytest.mark.parametrize("name", ["docs/api.md", "docs/your_data.md", "README.md"])
def test_the_examples_run(name):
    page = (Path(__file__).parents[1] / name).read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", page, flags=re.DOTALL)
    assert examples
    exec("\n".join(examples), {})
