from reglab.ui import shell
from reglab.ui.explanation import lesson_page


def render() -> None:
    lesson_page("norms")


if __name__ == "__main__":
    shell.run()
