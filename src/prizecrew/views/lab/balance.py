"""A balance search's result."""

from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any

from prizecrew.fullthrust.captains.roster import captain_name
from prizecrew.lab.balancing.measuring import Finalist, subject_of, unevenness
from prizecrew.lab.balancing.search import Findings
from prizecrew.lab.intervals import Estimate
from prizecrew.lab.pricing.fit import FAIR
from prizecrew.views.lab.charts import Chart, Dot, Dots
from prizecrew.views.lab.playtest import further_groups
from prizecrew.views.lab.price import FORM, match_json, to_win, warnings_of, worth_json
from prizecrew.views.lab.rule_changes import sentence
from prizecrew.views.lab.summary import ResultTable, Summary, plus_minus, run_line, shown
from prizecrew.views.lab.wording import Wording
from prizecrew.views.words import count, series

AS_IT_STANDS = "As it stands"
JUDGEMENTS = {"unsure": "too close to call", "overpriced": "too weak", "underpriced": "too strong"}
CAVEAT = "A fix is fitted to these fleets and captains. Price it with others, and play it, before you trust it."


def _named(result: Findings) -> dict[str, Finalist]:
    """The candidates, lettered as their files are."""
    return {f"Fix {letter}": each for letter, each in zip(ascii_uppercase, result.candidates, strict=False)}


def _with_current(result: Findings) -> dict[str, Finalist]:
    named = _named(result)
    return named if any(not each.fix.changes for each in named.values()) else named | {AS_IT_STANDS: result.current}


def _sentence(result: Findings, finalist: Finalist) -> str:
    return sentence(finalist.fix, result.current.fix.rules)


def _worth(finalist: Finalist) -> str:
    """In points, which a player can hold against the price."""
    if not finalist.overall.bounded:
        return "these battles put no bounds on its worth"
    example, listed = finalist.trials.subject.example()
    one, points = (
        f"one {example.partition(' (')[0]} costs {count(listed, 'point')}",
        finalist.overall.worth.times(listed),
    )
    return f"{one} and " + (f"is worth {shown(points, 'z,.1f')}" if points.high > 0 else "would be a poor buy if free")


def verdict(result: Findings) -> str:
    best, name = result.candidates[0], result.current.trials.subject.label
    so_far, words = " so far" if result.run.interrupted else "", _sentence(result, best)
    if best.judgement == "fair":
        if not best.fix.changes:
            return f"The {name} is fair as it stands: {_worth(best)}."
        return f"The best fix{so_far} for the {name}: {words} Then {_worth(best)}."
    clearly = "clearly " if any(each.nearly_fair for each in result.candidates) else ""
    nearest = f"The nearest: {words} Then" if best.fix.changes else "It is nearest as it stands:"
    return f"Nothing that was tried{so_far} {clearly}makes the {name} fair. {nearest} {_worth(best)}."


def _findings(result: Findings) -> Iterator[str]:
    for name, each in _with_current(result).items():
        words = "" if name == AS_IT_STANDS else f": {_sentence(result, each)} Then"
        judgement = "a little " * (each.unfair and each.nearly_fair) + JUDGEMENTS.get(each.judgement, each.judgement)
        yield f"{name}{words} it is {judgement}: {_worth(each)}.{_uneven(each)}"
    if not (best := result.candidates[0]).nearly_fair:
        yield "Name larger changes to vary, or find a fair price for it instead."
    elif best.judgement != "fair":
        yield "More battles, or a finer precision, would settle it."


def _uneven(finalist: Finalist) -> str:
    """Only where the best and the worst are clearly apart."""
    worths = sorted(finalist.opponents.items(), key=lambda item: item[1].value)
    if not worths or worths[0][1].high >= worths[-1][1].low:
        return ""
    return f" It does best against {worths[-1][0]}, and worst against {worths[0][0]}."


def _figure(estimate: Estimate | None) -> str:
    return plus_minus(estimate, 2) if estimate else "no bounds"


def _tables(result: Findings) -> list[ResultTable]:
    named = _with_current(result)
    rows = [
        [
            name,
            _figure(each.overall.worth if each.overall.bounded else None),
            _figure(each.beam_dice),
            f"{each.match.score.value:.0%} ± {100 * each.match.score.margin:.0f}",
        ]
        for name, each in named.items()
    ]
    note = (
        f"Worth is in list prices, and fair is {1 - FAIR:g} to {1 + FAIR:g}. A beam's die is 1 beam die. The direct "
        "match is its score against fleets of the same points with beams."
    )
    navies = [
        [
            navy,
            *(
                plus_minus(each.opponents[navy], 2) if navy in each.opponents else "too few battles"
                for each in named.values()
            ),
        ]
        for navy in result.current.trials.opponents
        if any(navy in each.opponents for each in named.values())
    ]
    return [
        ResultTable("Rules", ("Worth", "Beam dice", "Direct match"), rows, note, wide=True),
        ResultTable("Worth against", list(named), navies, wide=True),
    ]


def _varied(result: Findings) -> list[str]:
    return list(dict.fromkeys(change.key for change in result.changes))


def summary(result: Findings, wording: Wording) -> Summary:
    trials = result.current.trials
    subject, captains = trials.subject, [captain_name(captain) for captain in trials.captains]
    varied = (wording.quoted(key).removeprefix(f"systems.{subject_of(trials).kind.name}.") for key in _varied(result))
    terms = [
        f"It raced {count(result.tried, 'fix', 'fixes')} of up to {count(result.most_changes, 'change')}, from "
        f"{count(len(result.changes), 'value')} of {series(varied)}.",
        "Fewer and smaller changes are preferred, and those that are even across opponents. Each figure is from fresh "
        "battles that had no part in the choice.",
        f"Fleets from {series(subject.navies)} ({captains[0]}) fight {series(trials.opponents)} ({captains[1]}), as "
        "for a price.",
        wording.rules(trials.scenario, subject.rules),
        *further_groups(trials.scenario),
        to_win(trials),
        CAVEAT,
        run_line(result.run, result.battles),
    ]
    title = f"Fair rules for the {subject.label}"
    return Summary(title, verdict(result), _tables(result), terms, list(_findings(result)), warnings_of(trials))


def charts(result: Findings) -> list[Chart]:
    bounded = {name: each for name, each in _with_current(result).items() if each.overall.bounded}
    dots = [Dot(name, each.overall.worth, 0 if each.fix.changes else None) for name, each in bounded.items()]
    return [Dots("Worth, in list prices", {"": dots}, FORM, mark=1, note="The line is fair.")] if dots else []


def to_json(result: Findings) -> dict[str, Any]:
    trials = result.current.trials

    def finalist(each: Finalist) -> dict[str, Any]:
        return {
            "sentence": _sentence(result, each),
            "changes": {change.key: change.value for change in each.fix.changes},
            "judgement": each.judgement,
            **worth_json(each.overall),
            "opponents": {navy: {"worth": w.value, "interval": w.interval} for navy, w in each.opponents.items()},
            "unevenness": unevenness(each.opponents),
            "match": match_json(each.match),
        }

    return {
        "verdict": verdict(result),
        "subject": trials.subject.label,
        "fair": result.candidates[0].judgement == "fair",
        "candidates": [{"name": name} | finalist(each) for name, each in _named(result).items()],
        "current": finalist(result.current),
        "varied": _varied(result),
        "tried": result.tried,
        "battles": result.battles,
        "carriers": list(trials.subject.navies),
        "opponents": list(trials.opponents),
        "captains": [captain_name(captain) for captain in trials.captains],
        "scenario": trials.scenario.name,
        "options": trials.subject.rules.changes(),
        "warnings": warnings_of(trials),
        **result.run.to_json(),
    }
