"""From a spreadsheet to a chosen model."""

import streamlit as st

from reglab.data.tables import LIMITS, TableError
from reglab.lessons.your_data import LESSON
from reglab.ui import shell, table_input, table_results
from reglab.ui.lesson_page import controls_row, heading, lesson_screen
from reglab.ui.messages import literal


def render() -> None:
    title_row = heading(LESSON.title, "From a spreadsheet to a chosen model.")
    source = table_input.choose_file(title_row)
    if source is None:
        table_input.offer_example()
        return
    preview, summary = st.container(key="table").columns([2, 3])
    row = controls_row()
    try:
        table = table_input.read(source, row)
        with preview:
            table_input.preview(table)
        upload = table_input.pose(source, table, row)
    except TableError as refusal:
        st.error(literal(str(refusal)))
        st.caption(LIMITS)
        return
    problem = upload.data
    sizes = (
        f"{source.name}: {len(problem.y_train):,} training rows, {len(problem.y_test):,} held out, "
        f"{len(problem.names):,} features."
    )
    summary.text(" ".join([sizes, *problem.notes]))
    screen = lesson_screen(LESSON, title_row)
    if screen is None:
        return
    with st.container(key="below"):
        table_results.downloads(upload.data, screen)
        table_results.comparison(upload, screen.values.mix)
        st.markdown("Your table is now also a choice of data in *Paths*, *Geometry* and *Descent*.")
        st.caption(f"{LIMITS} The file stays in this session's memory.")


if __name__ == "__main__":
    shell.run()
