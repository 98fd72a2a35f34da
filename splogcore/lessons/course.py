"""The lessons in their order. Their names, and their steps', stand in links."""

from splogcore.lessons import afterwards, exercises, layouts, size, splog, vectors
from splogcore.lessons.angles import steps as angles
from splogcore.lessons.demeaning import steps as demeaning
from splogcore.lessons.lesson import Lesson
from splogcore.lessons.matrix import steps as matrix
from splogcore.lessons.scales import steps as scales
from splogcore.lessons.shadow import steps as shadow
from splogcore.lessons.vowels import steps as vowels
from splogcore.lessons.wheel import steps as wheel

_IN_ORDER = (
    Lesson(
        "matrix",
        "From text to a matrix to a map",
        (
            matrix.COUNT_STEP,
            matrix.REBUILD_STEP,
            matrix.MAP_STEP,
            matrix.QUERY_STEP,
        ),
        sample="deerwester",
    ),
    Lesson(
        "shadow",
        "Why points fall toward the centre",
        (
            shadow.SPHERE_STEP,
            shadow.CROWD_STEP,
            shadow.TEXT_STEP,
            shadow.ROOT_STEP,
            shadow.RENORMALIZE_STEP,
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
            scales.ZIPF_STEP,
            scales.UNDO_STEP,
            scales.MEANS_STEP,
            scales.SPREAD_STEP,
            scales.BURSTS_STEP,
        ),
    ),
    Lesson(
        "angles",
        "Angles and distances",
        (
            angles.CHORD_STEP,
            angles.TURN_STEP,
            angles.ICA_STEP,
            angles.SIGMOID_STEP,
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
            wheel.PLANES_STEP,
            wheel.NEIGHBOURS_STEP,
            wheel.COUNT_STEP,
            wheel.CHANCE_STEP,
        ),
        sample="state-of-the-union-paragraphs",
    ),
    Lesson("vectors", "Sentence vectors", (vectors.MEAN_STEP, vectors.LENGTH_STEP), "requests"),
)
LESSONS = {lesson.name: lesson for lesson in _IN_ORDER}


COURSE = LESSONS | {"exercises": Lesson("exercises", "Exercises", exercises.STEPS)}
