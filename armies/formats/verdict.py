"""A verdict as other programs get it, from the command line or the API."""

from typing import Any

from armies.formats.list_file import ListFile
from armies.rules.restrictions import judge


def verdict_of(file: ListFile) -> dict[str, Any]:
    verdict = judge(file.army, file.catalogue)
    violations = [{"code": each.code, "message": str(each.message)} for each in verdict.violations]
    told = {"remarks": file.remarks, "recomputed": file.recomputed}
    remarks = {key: list(map(str, each)) for key, each in told.items() if each}
    return {"points": verdict.points, "legal": verdict.legal, "violations": violations} | remarks
