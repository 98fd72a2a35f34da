"""The colours of themes and of named sets."""

# Of middling lightness, so that each serves on a white page and on a dark one. Any two themes may
# be neighbours, so all are far apart, and the first, which the largest themes take, are farthest.
THEME_HUES = (
    "#3b82d6", "#e8912d", "#21a179", "#d6495b", "#9467cf", "#3fc1d9", "#ccba00", "#ea90fc",
    "#726c00", "#fc7e84", "#a83684", "#00d896", "#90a2fc", "#307866", "#c06612", "#c090b4",
    "#068412", "#965a60", "#96ba8a", "#0096ae", "#a29024", "#d260b4", "#606696", "#6cb436",
)  # fmt: skip
