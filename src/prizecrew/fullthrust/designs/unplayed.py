"""What has published rules that Prize Crew does not play. Every reader refuses it by the same name."""

import re

from prizecrew.errors import IllegalError, quoted

_SAVASKU_CLASSES = (
    "saantha|sakesstha|fokiirtha|fosathaan|fovurath|vararrsha|varkiirsha|vartheesha|thysateth|shyythavar|annvarteth|"
    "slatharosh|vassarosh|vassateth|fovannath|varkonnsha|vartuursha|vaskaanrosh"
)
# How each is spelt, in any format, with only its letters kept.
_SIGNS = {
    "the Sa'Vasku": rf"^sv$|savasku|{_SAVASKU_CLASSES}|^(stinger|podlauncher|spicule|cortex|dronewomb|biomass)",
    "cloaks": "cloak",
    "stealth": "stealth",
    "nova cannon": "^nova$|spinalnova|novacannon",
    "wave guns": "spinalwave|wavegun",
    "reflex fields": "reflex",
    "mines": "^mines?$|minelay|minerack",
    "boarding torpedoes": "boardingtorp",
    "gunboats": "gunboat",
    "spinal mounts": "spinal",
}


def unplayed(text: object) -> str:
    """The name of what a system, key, race or class belongs to, or "" if it is none of these."""
    letters = re.sub("[^a-z]", "", str(text)[:200].casefold())
    return next((name for name, sign in _SIGNS.items() if re.search(sign, letters)), "")


def refuse_unplayed(text: object) -> None:
    """For a word that is about to be called unknown."""
    if name := unplayed(text):
        raise IllegalError(f"{quoted(text)}: Prize Crew does not play {name}")
