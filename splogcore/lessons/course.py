"""The lessons in their order. Their names, and their steps', stand in links: never change one."""

from splogcore.lessons.afterwards import steps as afterwards
from splogcore.lessons.angles import distance_steps, ica_steps
from splogcore.lessons.demeaning import steps as demeaning
from splogcore.lessons.layouts import steps as layouts
from splogcore.lessons.lesson import Lesson
from splogcore.lessons.matrix import map_steps, table_steps
from splogcore.lessons.scales import distortion_steps, frequency_steps
from splogcore.lessons.shadow import document_steps, simulated_steps
from splogcore.lessons.size import steps as size
from splogcore.lessons.splog import steps as splog
from splogcore.lessons.vowels import steps as vowels
from splogcore.lessons.wheel import reading_steps, trust_steps

_IN_ORDER = (
    Lesson(
        "matrix",
        "From text to a matrix to a map",
        (
            table_steps.COUNT_STEP,
            table_steps.REBUILD_STEP,
            map_steps.MAP_STEP,
            map_steps.QUERY_STEP,
        ),
        sample="deerwester",
    ),
    Lesson(
        "shadow",
        "Why points fall toward the centre",
        (
            simulated_steps.SPHERE_STEP,
            simulated_steps.CROWD_STEP,
            document_steps.TEXT_STEP,
            document_steps.ROOT_STEP,
            document_steps.RENORMALIZE_STEP,
        ),
    ),
    Lesson("size", "Size is not meaning", (size.PASTE_STEP, size.L1_STEP, size.L2_STEP)),
    Lesson(
        "demeaning",
        "Demeaning",
        (demeaning.AXIS_STEP, demeaning.FREE_STEP, demeaning.RANK_STEP, demeaning.POISSON_STEP),
    ),
    Lesson(
        "afterwards",
        "Normalizing afterwards",
        (afterwards.MEANS_STEP, afterwards.RANK_STEP, afterwards.SAY_STEP),
    ),
    Lesson(
        "splog",
        "splog, and its price",
        (splog.BITS_STEP, splog.SPARSE_STEP, splog.PRICE_STEP, splog.VANISH_STEP),
    ),
    Lesson(
        "scales",
        "Scales",
        (
            frequency_steps.ZIPF_STEP,
            distortion_steps.UNDO_STEP,
            distortion_steps.MEANS_STEP,
            distortion_steps.SPREAD_STEP,
            frequency_steps.BURSTS_STEP,
        ),
    ),
    Lesson(
        "angles",
        "Angles and distances",
        (
            distance_steps.CHORD_STEP,
            distance_steps.TURN_STEP,
            ica_steps.ICA_STEP,
            ica_steps.SIGMOID_STEP,
        ),
    ),
    Lesson(
        "vowels",
        "Finding the vowels",
        (vowels.NEIGHBOURS_STEP, vowels.RANK_STEP, vowels.LOG_STEP, vowels.RECIPROCAL_STEP),
    ),
    Lesson(
        "umap", "The SVD against UMAP", (layouts.NEAR_STEP, layouts.FAR_STEP, layouts.RADIUS_STEP)
    ),
    Lesson(
        "wheel",
        "The theme wheel",
        (
            reading_steps.PLANES_STEP,
            reading_steps.NEIGHBOURS_STEP,
            trust_steps.COUNT_STEP,
            trust_steps.CHANCE_STEP,
        ),
        sample="state-of-the-union-paragraphs",
    ),
)
LESSONS = {lesson.name: lesson for lesson in _IN_ORDER}
