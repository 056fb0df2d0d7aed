"""Each option and its values in players' words, for pages and sheets."""

_SWITCH = {"on": "on", "off": "off"}
_ANSWER = {"on": "yes", "off": "no"}
_SHORTED = {"vulnerable": "yes", "immune": "no"}

# An option's label, then its values as they are written in a file. A number that is not listed stands for itself.
WORDS: dict[str, tuple[str, dict[str, str]]] = {
    "movement": (
        "Movement",
        {"cinematic": "cinematic", "vector_fb1": "vector, Fleet Book 1", "vector_fb2": "vector, Fleet Book 2"},
    ),
    "vector_radius": ("Missiles and bolts reach a vector ship at", {"reduced": "3 and 4 mu", "full": "6 mu"}),
    "field_damage": ("Meteors", {"penetrating": "go through armour", "normal": "meet armour first"}),
    "halted_pivot": ("A halted ship pivots", {"free": "to any course", "limited": "as its thrust allows"}),
    "table_edge": (
        "At the table's edge",
        {"leave": "ships leave for good", "may_return": "ships may return", "floating": "there is no edge"},
    ),
    "aft_fire": (
        "Fire into the aft arc",
        {"never": "never", "when_not_thrusting": "when not thrusting", "always": "always"},
    ),
    "ship_fire": ("Ships fire", {"sequential": "one at a time", "simultaneous": "all at once"}),
    "cripples": ("Cripples left behind", {"prizes": "become prizes", "escape": "get away"}),
    "damage_scoring": ("Damage done decides the winner", _ANSWER),
    "damage_control": ("Damage control repairs systems", _ANSWER),
    "torpedo_own_firecon": ("Torpedoes need their own fire control", _ANSWER),
    "rerolls": ("Sixes re-roll", _ANSWER),
    "core_systems": ("Core systems", _SWITCH),
    "emp_cap": ("Most EMP hits in an attack", {}),
    "emp_rerolls_screened": ("Screens count against EMP re-rolls", _ANSWER),
    "emp_grouping": (
        "EMP hits add up",
        {"per_ship": "for each ship", "per_firecon": "for each fire control", "per_turn": "over the whole turn"},
    ),
    "emp_fails_on": ("One EMP hit shorts a system on a roll of up to", {}),
    "emp_repair": (
        "EMP damage is repaired",
        {
            "as_usual": "like any other",
            "from_next_turn": "from the next turn on",
            "never": "never",
            "wears_off": "by itself, after the next turn",
        },
    ),
    "emp_drives": ("EMP shorts out drives", _SHORTED),
    "emp_screens": ("EMP shorts out screens", _SHORTED),
    "emp_fire_controls": ("EMP shorts out fire controls", _SHORTED),
    "emp_equipment": ("EMP shorts out sensors and other equipment", _SHORTED),
    "emp_weapons": ("EMP shorts out weapons", _SHORTED),
    "emp_bays": ("EMP shorts out bays", _SHORTED),
    "emp_core_systems": ("EMP shorts out core systems", _SHORTED),
    "fighter_morale": ("Fighter morale", _SWITCH),
    "boarding_factors": ("Boarding factors come from", {"crew": "the crew left", "hull": "the hull boxes left"}),
    "boarding_range": ("Boarding range, in mu", {}),
    "strike_colours": (
        "Striking the colours",
        {"off": "never", "threshold": "as systems fail", "core": "as core systems fail"},
    ),
    "helpless_surrender": ("Helpless ships may surrender", _ANSWER),
    "fleet_morale": ("A fleet withdraws at % of mass lost", {"off": "never"}),
    "late_rows": ("After hull rows 4 and 5, systems fail on", {"falling": "3+ and 2+", "four_plus": "4+"}),
    "pulser_pd_arcs": ("Pulsers defend", {"mount": "within their arcs", "all": "all round"}),
    "file_emp": ("EMP in an ftLibShip file is", {"orc": "the ORC's battery", "projector": "Continuum's projector"}),
}
