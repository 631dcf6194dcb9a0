"""A verdict as other programs get it, from the command line or the API."""

from typing import Any

from armies.formats.list_file import ListFile
from armies.rules.restrictions import judge


def verdict_of(file: ListFile) -> dict[str, Any]:
    verdict = judge(file.army, file.catalogue)
    violations = [{"code": each.code, "message": each.message} for each in verdict.violations]
    remarks = {"remarks": list(file.remarks)} if file.remarks else {}
    return {"points": verdict.points, "legal": verdict.legal, "violations": violations} | remarks
