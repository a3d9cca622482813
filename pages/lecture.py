"""A ready-made talk, or the lecturer's own."""

from reglab.ui import shell
from reglab.ui.lecture_page import lecture_screen


def render() -> None:
    lecture_screen()


if __name__ == "__main__":
    shell.run()
