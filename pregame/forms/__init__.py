"""A form for each of the pregame's actions."""

from pregame.forms import koku, muster, placing, plans, result, selection, terms

FORMS = (
    muster.BringArmyForm,
    terms.ChangeTermsForm,
    koku.BidsForm,
    koku.ChooseTablesForm,
    koku.RollTablesForm,
    koku.FreeUnitsForm,
    koku.GarrisonForm,
    koku.DelayForm,
    koku.VictimsForm,
    selection.GoFirstForm,
    selection.SelectTerrainForm,
    selection.ReplacementsForm,
    selection.RollForPieceForm,
    placing.PlaceForm,
    placing.AskToDiscardForm,
    placing.AgreeToDiscardForm,
    placing.MovePieceForm,
    placing.RemovePieceForm,
    placing.LeavePieceForm,
    plans.PlansForm,
    placing.MakuForm,
    placing.DeployedForm,
    result.ReportForm,
    result.ConfirmForm,
)
