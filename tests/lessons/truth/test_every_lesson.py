from pathlib import Path

import pytest

from reglab.lessons import TITLES


@pytest.mark.parametrize("slug", TITLES)
def test_the_lesson_has_its_own_file_here(slug):
    assert f'random_links("{slug}"' in Path(__file__).with_name(f"test_{slug}.py").read_text(
        "utf-8"
    )
