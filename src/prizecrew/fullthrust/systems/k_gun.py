"""The Kra'Vak K-gun (KV-2): a projectile whose damage is its class, or twice that."""

from dataclasses import dataclass

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.designs.arcs import run_of
from prizecrew.fullthrust.designs.kinds import ArmourMode, SystemKind
from prizecrew.fullthrust.designs.listing import Arcs, Listing, Term
from prizecrew.fullthrust.state.events import DamageDice
from prizecrew.fullthrust.systems.effects import Hit, Roll
from prizecrew.fullthrust.systems.projectile import AimedFire


@dataclass(frozen=True, kw_only=True)
class KGunFire(AimedFire):
    type = "k_gun"

    armour: ArmourMode = "piercing"

    def hit(self, rating: int, advanced: int) -> Roll:
        """KV-2, LATE-11"""
        damage = {face: 2 * rating if face <= rating - advanced and face != 6 else rating for face in range(1, 7)}
        hits = {amount: Hit(amount, self.armour) for amount in damage.values()}
        return Roll(
            {face: hits[amount] for face, amount in damage.items()},
            "the {detail} damage die against {name}",
            lambda attack, face: DamageDice((face,), damage[face]),
        )

    def words(self, rerolls: bool) -> list[str]:
        damage = "damage is its class, doubled if a second die is no higher than that and not a 6"
        return self.words_with(damage, self.armour)

    def check(self, kind: SystemKind) -> None:
        if not kind.classes:
            raise IllegalError("a K-gun's damage is its class, so it needs mounts with classes")


def _read(rating: int, first: str, count: int) -> Arcs:
    """ftLibShip silently gives it another number of arcs than the file says."""
    return run_of(first, {1: 6, 2: min(count, 2)}.get(rating, 1))


K_GUN = SystemKind(
    "k_gun",
    "K-gun",
    "weapon",
    mounts=((1, 6, 2), (2, 1, 3), (2, 2, 4), *((n, 1, 3 * n - 4) for n in range(3, 10))),
    points_per_mass=4,
    fires=KGunFire(),
    point_defence="k_gun",
    tech="kravak",
    symbol=(("regular", 6, 12, 30), ("class",)),
    ftlibship=Term("kgun", highest_class=6, read=_read),
    listing=Listing("KV-2"),
)
