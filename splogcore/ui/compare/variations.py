"""A small map for every option of one step, with the other steps held."""

from splogcore.analysis.alignment import aligned
from splogcore.figures import snippets
from splogcore.figures.map_scene import colouring_of
from splogcore.figures.pictures import colour_of
from splogcore.latent.view import View, plane_view
from splogcore.runtime.progress import report
from splogcore.settings.declared import LOST
from splogcore.study.study import Study
from splogcore.transform.steps import STEPS
from splogcore.ui import clickable, messages, widgets
from splogcore.ui.session.state import Session
from splogcore.ui.shared.map_component import colour_picker
from splogcore.ui.streamlit_internals import Container
from splogcore.values.messages import StepError

_STEPS = {step.name: step for step in STEPS}


def draw(session: Session, study: Study, toolbar: Container) -> None:
    settings = session.as_drawn(session.settings)
    with toolbar:
        titles = {name: f"Vary: {step.title.lower()}" for name, step in _STEPS.items()}
        name = widgets.page_choice(session, "vary", "Step to vary", titles, "distortion", width=190)
    messages.aside(
        "The other steps are as in the sidebar. Each map is turned onto the same one, and zoomed "
        "to its own points. Click one to use it."
    )
    options, cards = _STEPS[name].options, []
    anchor: View | None = None
    # The first of these that works is the anchor, so that adopting an option turns no picture.
    for done, option in enumerate(sorted(options, key=lambda one: one.name not in ("log", "both"))):
        report(f"Trying {option.name}", done / len(options))
        try:
            space = study.changed(**{name: option.name}, dimensions=2).space()
        except StepError as error:
            cards.append((option.name, option.name, "", str(error), False))
            continue
        if anchor:
            view = aligned(space, plane_view(space), anchor)
        else:
            view = anchor = plane_view(space, flip=settings.flip)
            colour = colour_of(settings, view)
        if view is anchor or colour == LOST:  # no other colouring depends on the recipe
            colouring = colouring_of(view, colour, None, space, study.findings.set_colours)
        picture = snippets.thumbnail(view.xy, colouring)
        text = option.explanation
        if erased := int(view.erased.sum()):
            text += f" It erases {erased:,} of {len(view.ids):,}."
        cards.append(
            (option.name, option.name, picture, text, getattr(settings, name) == option.name)
        )
    cards.sort(key=lambda card: _STEPS[name].names.index(card[0]))

    def adopt(option: str) -> None:
        if option in _STEPS[name].names:
            session.change(**{name: option})

    clickable.draw("variations", snippets.gallery(cards), adopt)
    if anchor:
        with toolbar:
            colour_picker(session, anchor)
