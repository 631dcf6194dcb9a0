"""How one version of a list differs from another, in words."""

from armies.rules.army import Army
from armies.rules.catalogue import Catalogue


def differences(before: Army, after: Army, catalogue: Catalogue) -> list[str]:
    return ["Changed the list"] if before != after else []
