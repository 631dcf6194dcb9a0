"""What an order needs, and how far it carries."""

from armies.rules.combat.breaking import Modified
from armies.rules.combat.figures import Figures


def order_modifier(
    figures: Figures,
    inches: float = 0,
    enemy_near: bool = False,
    column: bool = False,
    road: bool = False,
    skirmishing: bool = False,
) -> Modified:
    """What is added to the rating. `road` means in column on a road."""
    steps = 0 if skirmishing else int(inches // figures.order_step)
    return Modified.of(
        ("combat.order.distance", steps * figures.order_distance),
        ("combat.order.enemy", enemy_near * figures.order_enemy),
        ("combat.order.road", figures.order_road)
        if road
        else ("combat.order.column", column * figures.order_column),
    )


def order_passes(figures: Figures, margin: int, militia: bool = False) -> bool:
    """`margin` is the modified rating less the roll. A blunder is the caller's to notice."""
    return margin >= (figures.militia_margin if militia else 0)


def order_moves(figures: Figures, margin: int, militia: bool = False, drilled: bool = False) -> int:
    if not order_passes(figures, margin, militia):
        return figures.drilled_moves if drilled else 0
    return 3 if margin >= figures.three_moves else 2 if margin >= figures.two_moves else 1


def rallied(figures: Figures, casualties: int) -> int:
    """The casualties that a rally leaves (R93)."""
    return max(casualties - figures.rally_removes, min(casualties, figures.rally_leaves))
