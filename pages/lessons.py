"""The Lessons page."""

from splogcore.ui import corpus_picker, sidebar, state

session = state.current()
sidebar.draw(session)
corpus_picker.problem(session)
