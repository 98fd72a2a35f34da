"""The files that a map can become."""

from splogcore.export.methods import methods_paragraph
from splogcore.export.pictures import PICTURE_SUFFIXES, MapPicture, path_of, picture_of
from splogcore.export.project_file import project_writer
from splogcore.export.reproducing import SCRIPTS
from splogcore.figures.places import wants_places
from splogcore.figures.screen import UNTOUCHED, Screen
from splogcore.latent.wheel import with_themes
from splogcore.reading.parts import PROJECT_SUFFIX
from splogcore.runtime.files import Writer, text_writer
from splogcore.runtime.memory import BudgetError
from splogcore.settings.declared import BY_THEME
from splogcore.study.stages import Pipeline
from splogcore.values.arrays import Floats

MAP_SUFFIXES = (*PICTURE_SUFFIXES, ".txt", *SCRIPTS)


def map_files(
    pipeline: Pipeline, suffix: str, stem: str = "", layout: Floats | None = None
) -> dict[str, Writer]:
    """By the ending of each file's name. A script may need a project beside it.

    A picture shows the `layout`, such as UMAP's, if there is one.
    """
    if suffix in PICTURE_SUFFIXES:
        return {suffix: map_picture(pipeline, layout, can_zoom=suffix == ".html").writer(suffix)}
    if suffix == PROJECT_SUFFIX:
        return {suffix: project_writer(pipeline)}
    if suffix not in SCRIPTS:
        return {suffix: text_writer(methods_paragraph(pipeline) + "\n")}
    script = SCRIPTS[suffix](pipeline, stem + suffix + PROJECT_SUFFIX)
    files = {suffix: text_writer(script.text)}
    if script.needs_project:
        files[suffix + PROJECT_SUFFIX] = project_writer(pipeline)
    return files


def map_picture(
    pipeline: Pipeline,
    layout: Floats | None = None,
    screen: Screen = UNTOUCHED,
    can_zoom: bool = False,
) -> MapPicture:
    """A picture that is zoomed, or that `can_zoom`, also names the themes' parts."""
    space, view, settings = pipeline.grouped(), pipeline.view(), pipeline.settings
    is_named, parts = wants_places(view, layout), []
    if not (view.themes or view.opened) and (is_named or settings.colour == BY_THEME):
        view = with_themes(view, space, pipeline.themes())
    has_parts = is_named and view.points == "documents" and not view.opened
    if view.themes and has_parts and (can_zoom or screen.zoom):
        parts = [pipeline.parts(theme.number) for theme in view.themes.members]
    (periods, notices), chance = path_of(pipeline), None
    try:
        chance = pipeline.chance() if layout is None else None
    except BudgetError as refusal:  # as on the screen, the map is sound without its ring
        notices = [*notices, str(refusal)]
    picture = picture_of(
        space,
        view,
        settings,
        layout=layout,
        chance=chance,
        parts=parts,
        periods=periods,
        set_colours=pipeline.set_colours,
        screen=screen,
    )
    return picture._replace(notices=(*picture.notices, *notices))
