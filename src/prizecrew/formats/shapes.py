"""Declaring the shape of a file that people type. Keys may have any case and punctuation, and numbers quotes."""

from collections.abc import Callable
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, PlainValidator, ValidationError, model_validator

from prizecrew.fullthrust.designs.record import check_format, keyed
from prizecrew.validation import in_words


def by(check: Callable[..., Any], **limits: Any) -> PlainValidator:
    """For `Annotated`: the field is read by this check, whose refusal names it."""
    return PlainValidator(lambda value, field: check(field.field_name or "", value, **limits))


class Section(BaseModel):
    """A file, or what stands under one of its headings. Its fields are read `by` checks."""

    model_config = ConfigDict(defer_build=True, extra="allow")
    # Other ways to write its keys, and keys that it takes beside its fields.
    spellings: ClassVar[dict[str, str]] = {}
    extras: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def read(cls, given: object, place: str = "") -> Self:
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            raise in_words(error.errors()[0], place) from None

    @model_validator(mode="before")
    @classmethod
    def _keyed(cls, given: object) -> dict[str, Any]:
        values = keyed(given, (*cls.extras, *cls.model_fields), cls.spellings)
        check_format(values)
        return values

    def given(self) -> dict[str, Any]:
        return {key: value for key, value in self if key in self.model_fields_set}
