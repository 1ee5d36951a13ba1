from games.deals import catalogue
from solver.results import Appraisal, Difficulty, Verdict
from solver.rules import TURN, VARIANTS


def list_deals(count, key="adelaide"):
    """Made-up findings for deals from 1. Every tenth is lost, and many tie in length and grade."""
    findings = [
        Appraisal(n, Verdict.WON, (TURN,) * (100 + n * 7 % 5), Difficulty(1 + n % 4), n % 3 > 0)
        if n % 10
        else Appraisal(n, Verdict.LOST)
        for n in range(1, count + 1)
    ]
    catalogue.record(VARIANTS[key], findings)
    return [found for found in findings if found.verdict == Verdict.WON]
