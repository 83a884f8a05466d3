"""The table's own bonuses and penalties, which are kept as a deal's adjustment."""

from companion.scoring.entry import Adjustment
from companion.scoring.rules import Rules

_BETWEEN = "; "


def with_extra(adjustment: Adjustment | None, name: str, rules: Rules) -> Adjustment:
    """The adjustment with this extra once more. Its reason names each, as in "Cut ×2; Late"."""
    reasons = adjustment.reason.split(_BETWEEN) if adjustment and adjustment.reason else []
    times = times_given(adjustment, name)
    if times:
        reasons[reasons.index(_reason(name, times))] = _reason(name, times + 1)
    else:
        reasons.append(name)
    points = adjustment.points if adjustment else 0
    return Adjustment(points + rules.extras[name], _BETWEEN.join(reasons))


def times_given(adjustment: Adjustment | None, name: str) -> int:
    for reason in adjustment.reason.split(_BETWEEN) if adjustment else ():
        times = "1" if reason == name else reason.removeprefix(f"{name} ×")
        if times.isdecimal() and reason == _reason(name, int(times)):
            return int(times)
    return 0


def _reason(name: str, times: int) -> str:
    return name if times == 1 else f"{name} ×{times}"
