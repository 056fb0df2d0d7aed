"""Each rule's own words, read from the manual. The build puts those pages in the package; a checkout has docs/."""

import re
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from prizecrew.errors import unknown

_PACKAGE = Path(__file__).resolve().parents[1]
_MANUAL = _PACKAGE / "manual" if (_PACKAGE / "manual").is_dir() else _PACKAGE.parents[1] / "docs"


def rule_text(page: str, cited: str) -> dict[str, Any]:
    """For one id or several, such as "EMP-3, EMP-7", on a page such as "tractor-rules"."""
    rules = _rules(page)
    ids = dict.fromkeys(re.findall(r"\b[A-Z]{1,5}-[0-9]+", cited.upper()) or [cited])
    for id in ids:
        if id not in rules:
            raise unknown("rule", id, rules)
    return {"title": rules[next(iter(ids))][0], "blocks": [block for id in ids for block in rules[id][1]]}


@cache
def _rules(page: str) -> dict[str, tuple[str, list[dict[str, Any]]]]:
    rules: dict[str, tuple[str, list[dict[str, Any]]]] = {}
    for section in (_MANUAL / f"{page}.md").read_text(encoding="utf-8").split("\n## ")[1:]:
        title, tables = section.partition("\n")[0], _tables(section)
        others = [{"table": table} for table in tables if table[0][0] != "Id"]
        for head, *rows in (table for table in tables if table[0][0] == "Id"):
            for id, text, *notes in rows:
                rule = {"rule": id, "text": text, "notes": list(zip(head[2:], notes, strict=True))}
                points_at_table = re.search(r"\b(as|table) (above|below)", text)
                rules.setdefault(id, (title, [rule, *others] if points_at_table else [rule]))
    return rules


def _tables(section: str) -> list[list[list[str]]]:
    # Code in brackets says how an option is typed, and a page has a form for that.
    unlinked = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", section)
    plain = re.sub(r" \(`[^`]*`\)", "", unlinked).replace("`", "").replace("**", "")
    return [
        [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows if not row.startswith("| ---")]
        for is_table, rows in groupby(plain.splitlines(), lambda line: line.startswith("|"))
        if is_table
    ]
