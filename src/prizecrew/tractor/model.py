"""What ships, crews and options share: they never change, and they read fields as people write them."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, model_validator

from prizecrew.errors import MalformedError, quoted, unknown
from prizecrew.tractor.hangar import Hangar
from prizecrew.validation import explained


def field_name(key: object) -> str:
    return re.sub(r"[\s-]+", "_", str(key).strip().lower())


def tidy_keys(fields: Mapping[Any, Any]) -> dict[str, Any]:
    tidy: dict[str, Any] = {}
    for key, value in fields.items():
        if field_name(key) in tidy:
            raise MalformedError(f"{quoted(key)} is given twice")
        tidy[field_name(key)] = value
    return tidy


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    @classmethod
    def read(cls, given: object, place: str = "", hangar: Hangar | None = None) -> Self:
        """Build one from a user's fields, or raise an InputError that names the field at fault."""
        try:
            return cls.model_validate(given, context=hangar)
        except ValidationError as error:
            raise explained(error, place) from None

    @property
    def fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in type(self).model_fields}

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and self._key == other._key

    @cached_property
    def _key(self) -> str:
        """Sampled play looks ships up in caches at every roll, and one string is quick to hash and compare."""
        return self.model_dump_json()

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed."""
        return self.read(self.fields | tidy_keys(changes))

    @classmethod
    def _expand(cls, given: Any, hangar: Hangar) -> Any:
        """Turn any shorthand or saved name into fields."""
        return given

    @model_validator(mode="before")
    @classmethod
    def _read_fields(cls, given: Any, info: ValidationInfo) -> Any:
        given = cls._expand(tidy_keys(given) if isinstance(given, Mapping) else given, info.context or Hangar())
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                raise unknown("setting", key, cls.model_fields)
        return given
