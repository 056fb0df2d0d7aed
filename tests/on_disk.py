"""Data as it is after a trip through a file."""

import json
from pathlib import Path


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def through_json(data):
    return json.loads(json.dumps(data))
