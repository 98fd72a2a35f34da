"""What is axis 1?"""

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Dots
from splogcore.lessons.course import common
from splogcore.lessons.course.common import figure
from splogcore.lessons.course.demeaning.shared import fitted_rates
from splogcore.lessons.experiments import demeaning
from splogcore.lessons.lesson import (
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
)
from splogcore.values.wording import percent


def _axis(bench: Bench, demean: str) -> Figure:
    space = fitted_rates(bench, demean)
    view = common.facing(space, fitted_rates(bench, "none"))
    mean = bench.run(demeaning.mean_direction, space)[None, :]
    average = Dots(mean, ["the average"], 1, look="marked", ink="orange", spoiler=True)
    title = "Rates" if demean == "none" else "Rates, less the average document"
    chart = common.share_map(title, common.documents(bench, view.xy, False), average, whole=True)
    across, up = map(percent, view.axis_shares)
    caption = f"Axis 1 shows {across} of the table, and axis 2 shows {up}."
    return Figure([chart], caption, MapSettings(space.recipe, flip=view.flip))


def _taken(bench: Bench) -> Finding:
    plain, centred = fitted_rates(bench, "none"), fitted_rates(bench, "terms")
    cosine = abs(bench.run(demeaning.mean_direction, plain)[0])
    promoted = abs(float(plain.loadings[:, 1] @ centred.loadings[:, 0]))
    moral = (
        "It says only that these documents use the same language. Half the map is spent on what "
        "they share."
        if cosine >= 0.8
        else "These documents share so few words that their average is weak, and a topic "
        "outweighs it."
    )
    after = (
        "The old axis 2 has moved up, and made room for a new one."
        if promoted >= 0.8
        else "Both axes now go to differences."
    )
    return Finding(
        "mean" if cosine >= 0.8 else "contrast",
        [
            f"The cosine between axis 1 and the average document is {figure(cosine, 4)}. {moral}",
            f"Now switch demeaning on. The new axis 1 has a cosine of {figure(promoted)} with the "
            f"old axis 2. {after} A large share shown is not the same as a useful map.",
        ],
    )


STEP = Step(
    name="axis",
    title="What is axis 1?",
    opening="The SVD looks for the direction from the origin along which the documents "
    "reach farthest. Counts are never negative, so all the documents lie off to "
    "one side. Demeaning moves the origin into their midst, by subtracting the "
    "average of each column.",
    question="Without demeaning, where does axis 1 point?",
    guesses={
        "contrast": "Along the biggest difference in topic",
        "mean": "At the average document",
    },
    control=Control("Demean", {"none": "no", "terms": "yes"}),
    figure=_axis,
    finding=_taken,
)
