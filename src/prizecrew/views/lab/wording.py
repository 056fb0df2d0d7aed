"""How a result names its settings: as they are typed, for a terminal or a script, or in players' words, for a page."""

from collections.abc import Mapping

from prizecrew.fullthrust import options
from prizecrew.fullthrust.designs.systems import PUBLISHED
from prizecrew.fullthrust.options import OPTION_TYPES, Options
from prizecrew.fullthrust.scenario import Scenario
from prizecrew.views.results import terms_line
from prizecrew.views.words import capital, series

MOST_LABEL = 60
_NAMES = {"first": "First fleet", "second": "Second fleet", "rules": "House rules", "house_systems": "House rules for"}


class Wording:
    """As typed. A value is given as it would be written in a file."""

    def name(self, key: str) -> str:
        return key

    def quoted(self, key: str) -> str:
        """The name, within a sentence."""
        return key

    def value(self, key: str, value: str) -> str:
        text = " ".join(value.split())
        return text if len(text) <= MOST_LABEL else text[: MOST_LABEL - 3] + "..."

    def setting(self, key: str, value: str) -> str:
        return f"{key}={self.value(key, value)}"

    def settings(self, settings: Mapping[str, str]) -> str:
        return ", ".join(self.setting(*each) for each in settings.items())

    def rules(self, scenario: Scenario, rules: Options) -> str:
        return terms_line(scenario, rules)


class InWords(Wording):
    def name(self, key: str) -> str:
        if "." in key:
            _, kind, *_, last = key.split(".")
            return f"{capital(PUBLISHED[kind].label if kind in PUBLISHED else kind)}, {last}".replace("_", " ")
        return options.label(key) if key in OPTION_TYPES else _NAMES.get(key, key.capitalize())

    def quoted(self, key: str) -> str:
        return f"\u201c{self.name(key)}\u201d"

    def value(self, key: str, value: str) -> str:
        if key == "house_systems":
            return series(value.replace("_", " ").split("+"))
        return options.value_label(key, value) if key in OPTION_TYPES else value

    def setting(self, key: str, value: str) -> str:
        return f"\u201c{self.name(key)}: {self.value(key, value)}\u201d"

    def settings(self, settings: Mapping[str, str]) -> str:
        return series(self.setting(*each) for each in settings.items())

    def rules(self, scenario: Scenario, rules: Options) -> str:
        return f"{scenario.name}. {rules.in_words() or 'The usual rules.'}"


TYPED, IN_WORDS = Wording(), InWords()
