from prizecrew.views.drawing.shapes import *  # noqa: F403
