"""A form for each of the pregame's actions."""

from pregame.forms import delegation, koku, muster, partners, placing, plans, result, selection, terms
from pregame.forms.base import button_form
from pregame.rules import deployment, placement

FORMS = (
    muster.BringArmyForm,
    terms.ChangeTermsForm,
    *partners.FORMS,
    koku.BidsForm,
    koku.ChooseTablesForm,
    koku.FreeUnitsForm,
    koku.GarrisonForm,
    koku.DelayForm,
    koku.VictimsForm,
    selection.GoFirstForm,
    selection.SelectTerrainForm,
    selection.ReplacementsForm,
    selection.RollForPieceForm,
    placing.PlaceForm,
    button_form("discard", placement.AskToDiscard),
    button_form("agree", placement.AgreeToDiscard),
    placing.MovePieceForm,
    button_form("remove", placement.RemovePiece),
    button_form("leave", placement.LeavePiece),
    delegation.DelegateForm,
    plans.PlansForm,
    placing.MakuForm,
    button_form("deployed", deployment.Deployed),
    result.ReportForm,
    result.ConfirmForm,
)
