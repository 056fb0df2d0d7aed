"""The rulings that a table may play another way. The defaults are those of docs/tractor-rules.md."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from prizecrew.tractor.hangar import Hangar
from prizecrew.tractor.model import Model, tidy_keys

Word = BeforeValidator(lambda given: "-".join(str(given).lower().replace("_", " ").split()))
Digit = BeforeValidator(lambda given: int(given) if given in ("1", "2", "3") else given)


class Options(Model):
    """Each can also be named by its id, as in `{"A-3": "round"}`."""

    snare_against: Annotated[Literal["max", "available"], Word] = Field(default="max", title="A-1")
    deactivate_on: Annotated[Literal["drain", "round", "attack"], Word] = Field(default="drain", title="A-3")
    support_reading: Annotated[Literal[1, 2, 3], Digit] = Field(default=1, title="A-11")
    group_penalty: Annotated[Literal["leads", "any", "per-lead"], Word] = Field(default="leads", title="A-12")
    bonus_snares: bool = Field(default=True, title="A-13")
    to_hit: Annotated[Literal["gunner", "always", "no-raise"], Word] = Field(default="gunner", title="A-17")
    aces: bool = Field(default=True, title="A-25")
    joker_bonus: bool = Field(default=True, title="TB-56")
    edition: Annotated[Literal["swex", "swade"], Word] = Field(default="swex", title="TB-58")
    range_rolls: bool = Field(default=False, title="S-11")

    @classmethod
    def _expand(cls, given: Any, hangar: Hangar) -> Any:
        if not isinstance(given, dict):
            return given
        names = {str(field.title).lower().replace("-", ""): name for name, field in cls.model_fields.items()}
        return tidy_keys({names.get(key.replace("_", ""), key): value for key, value in given.items()})

    @property
    def swade(self) -> bool:
        return self.edition == "swade"

    def changed(self) -> dict[str, Any]:
        """The options that differ from the defaults, which every report names."""
        return self.model_dump(exclude_defaults=True)


DEFAULTS = Options()
