"""Planning stratagems."""

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from core.engine.game import Refused
from core.ui.forms import pick_one
from pregame.forms.base import PregameForm
from pregame.forms.placing import point_in, position_fields
from pregame.rules import cover, plans
from pregame.rules.forces import troops_named
from pregame.rules.state import Action, Ambush, FlankMarch, Guides, Piece, Plan, Woodpecker

GIVE_UP = "none"


class PlansForm(PregameForm):
    name, makes = "plans", plans.SealPlans
    shares_draft = True
    planned = plans.PLANNED

    @property
    def stratagems(self) -> tuple[str, ...]:
        return self.seen.secrets.army.stratagems if self.seen.secrets.army else ()

    def add_fields(self) -> None:
        sealed = self.seen.secrets.plans
        terms = self.board.terms
        for n, stratagem in enumerate(self.stratagems):
            troops, places = plans.troops_for(self.force, stratagem), self._places(stratagem)
            if not (troops and places):
                continue
            plan = sealed[n] if sealed else None
            named = [(id, capfirst(str(troops_named(self.board, self.force, id)))) for id in troops]
            self.fields[f"troops{n}"] = pick_one(
                _("Troops"),
                [("", _("Pick…")), *named, (GIVE_UP, _("None: give this stratagem up"))],
                coerce=str,
                initial=plans.troops_of(plan) if plan else GIVE_UP if sealed else "",
                widget=forms.Select,
            )
            self.fields[f"where{n}"] = pick_one(
                _("Where"),
                [("", _("Pick…")), *places.items()],
                coerce=str,
                required=False,
                initial=_where(plan),
                widget=forms.Select,
            )
            if stratagem == "ambush" and not terms.real_table:
                spot = plan.spot if isinstance(plan, Ambush) else None
                own = spot and terms.table.turned_point(spot, self.side)
                self.fields.update(position_fields(own, n, required=False))

    def action(self) -> Action:
        return plans.SealPlans(tuple(self._plan(n, stratagem) for n, stratagem in enumerate(self.stratagems)))

    def _places(self, stratagem: str) -> dict[str, str]:
        board, side = self.board, self.side
        match stratagem:
            case "flank-march":
                return {"left": _("On my left flank"), "right": _("On my right flank")}
            case "guides":
                return {str(piece.number): _place(piece, "across") for piece in board.standing}
            case "woodpecker":
                return {
                    str(piece.number): _place(piece, "in") for piece in cover.woodpecker_pieces(board, side)
                }
            case "ambush":
                places = cover.ambush_places(board, side)
                return {f"{piece.number}-{how}": _place(piece, how) for piece, how in places}
        return {}

    def _plan(self, n: int, stratagem: str) -> Plan | None:
        troops, where = self.cleaned_data.get(f"troops{n}", GIVE_UP), self.cleaned_data.get(f"where{n}")
        if troops == GIVE_UP:
            return None
        if not where:
            raise Refused("pregame.pick-where", f"where{n}")
        match stratagem:
            case "flank-march":
                return FlankMarch(int(troops), where)
            case "guides":
                return Guides(int(troops), int(where))
            case "woodpecker":
                return Woodpecker(int(troops), int(where))
        number, how = where.split("-")
        if spot := point_in(self, n):
            spot = self.board.terms.table.turned_point(spot, self.side)
        else:
            spot = cover.usual_spot(self.board, self.side, self.board.pieces[int(number) - 1], how)
        return Ambush(int(troops), int(number), how, spot)


def _place(piece: Piece, how: str) -> str:
    labels = {"across": _("Across %(piece)s"), "in": _("In %(piece)s"), "behind": _("Behind %(piece)s")}
    return labels[how] % {"piece": piece.label}


def _where(plan: Plan | None) -> str:
    match plan:
        case FlankMarch():
            return plan.flank
        case Ambush():
            return f"{plan.piece}-{plan.cover}"
    return str(plan.piece) if plan else ""
