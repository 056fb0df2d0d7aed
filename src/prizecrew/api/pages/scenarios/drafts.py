"""A scenario as its editor holds it: the keys of its file, with every group under a heading of its own.

A draft is kept whether or not it can be played, so that no half-made change is lost.
"""

import json
import re
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, FiniteFloat, JsonValue

from prizecrew.api.pages.stored import Json
from prizecrew.api.pages.yard.boxes import Rules
from prizecrew.errors import printable
from prizecrew.formats.house_rules import options_to_record
from prizecrew.formats.parsing import unpasted
from prizecrew.formats.rules_text import rules_toml
from prizecrew.formats.scenarios import scenario_from_record, scenario_from_text, scenario_to_record, scenario_to_toml
from prizecrew.formats.scenarios.sides import role_to_record
from prizecrew.formats.scenarios.values import MAX_FEATURES, MAX_GROUPS, MAX_OBJECTIVES
from prizecrew.fullthrust.designs.design import MAX_FLEET, MAX_NAME
from prizecrew.fullthrust.options import Options, written
from prizecrew.fullthrust.scenario import Scenario

MAX_NOTES = 20_000
# TOML's four sorts of string are matched only so that a # within one is passed over.
_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#([^\r\n]*)''', re.DOTALL
)

Words = Annotated[str, Field(max_length=20_000)]
Number = Annotated[int, Field(gt=-(2**53), lt=2**53)] | FiniteFloat
# What is typed in a number's place stays as it was typed, for the reader to name.
Value = bool | Number | Words | Annotated[list[Number], Field(max_length=2)]
Table = Annotated[dict[Words, Value | dict[Words, Words]], Field(max_length=40)]


def _storable(designs: list[dict[str, JsonValue]]) -> list[dict[str, JsonValue]]:
    json.dumps(designs, allow_nan=False, ensure_ascii=False).encode()
    return designs


class Side(BaseModel):
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Value] = Field(init=False)

    group: Annotated[list[Table], Field(min_length=1, max_length=MAX_GROUPS)]
    objective: Annotated[list[Table], Field(max_length=MAX_OBJECTIVES)] = []


class Draft(BaseModel):
    """`notes` are the comments of its file."""

    name: Annotated[str, Field(max_length=MAX_NAME)]
    about: Words = ""
    notes: Annotated[str, Field(max_length=MAX_NOTES)] = ""
    table: tuple[Value, Value]
    turns: Value
    victory: Words = "field"
    swap_sides: bool = False
    rules: Rules = Rules()
    side: tuple[Side, Side]
    terrain: Annotated[list[Table], Field(max_length=MAX_FEATURES)] = []
    design: Annotated[list[dict[str, JsonValue]], Field(max_length=MAX_FLEET), AfterValidator(_storable)] = []

    @classmethod
    def of(cls, scenario: Scenario, notes: str = "") -> "Draft":
        sides = [role_to_record(role, headed=True) for role in scenario.sides]
        for group in (group for side in sides for group in side["group"] if isinstance(group.get("damage"), str)):
            group["damage"] = {"": group["damage"]}
        options = scenario.options
        rules = Rules(
            options={name: written(name, value) for name, value in options.chosen.items() if name != "systems"},
            house=rules_toml(Options(systems=options.systems)),
        )
        return cls.model_validate(scenario_to_record(scenario) | {"side": sides, "rules": rules, "notes": notes})

    @classmethod
    def from_text(cls, text: str) -> "Draft":
        scenario = scenario_from_text(text)
        comments = (found[1] for found in _COMMENT.finditer(unpasted(text)) if found[1] is not None)
        return cls.of(scenario, "\n".join(each.removeprefix(" ") for each in comments)[:MAX_NOTES])

    def to_json(self) -> Json:
        return self.model_dump(mode="json", include=set(Draft.model_fields))

    def scenario(self) -> Scenario:
        record: dict[str, Any] = self.to_json()
        del record["notes"], record["rules"]
        return scenario_from_record(record | {"options": options_to_record(self.rules.read())})

    def to_text(self) -> str:
        comments = "".join(f"# {printable(line)}".rstrip() + "\n" for line in self.notes.splitlines())
        return f"{comments}\n".lstrip() + scenario_to_toml(self.scenario())
