"""What has to fit on one page, or in one column."""

import re
from dataclasses import replace

import pytest

from companion.formats.match_json import write_match_file
from companion.scoring.match import Match, Team
from companion.scoring.presets import PRESETS
from tests.support.cards import CASES, case
from tests.support.phone import PLAYERS

LONG_NAMES = ["Margaret", "Genevieve", "Bartholomew", "Christopher"]
LINES_OF_EACH = """elements => elements.map((element) => {
  const text = new Range();
  text.selectNodeContents(element);
  return text.getClientRects().length;
})"""


def printed_pages(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_match_a_rules_card_and_a_blank_sheet_each_print_on_one_page(phone, server, paper):
    server.run("import", CASES / "whole-match.json")
    paths = [f"/rules/{page}?rules={name}" for page in ("card", "sheet") for name in PRESETS]
    pages = {path: printed_pages(phone.go(path).page, paper) for path in ["/matches/1", *paths]}
    assert pages == dict.fromkeys(pages, 1)


def import_match_of(server, *names):
    deals = [
        replace(deal, entries=deal.entries * (len(names) // 2), ruling="Made up")
        for deal in case("whole-match")[0].deals
    ]
    match = Match(tuple(Team((name,)) for name in names), tuple(deals))
    (server.data / "match.json").write_bytes(write_match_file([match]))
    server.run("import", server.data / "match.json")


def test_a_match_of_eight_prints_on_one_page(phone, server):
    import_match_of(server, *PLAYERS, *LONG_NAMES)
    phone.go("/matches/1").sees("Where the points came from")
    assert [printed_pages(phone.page, paper) for paper in ("A4", "Letter")] == [1, 1]


def test_a_long_name_stays_in_one_piece_on_a_pad_of_four(phone, server):
    import_match_of(server, *LONG_NAMES)
    names = phone.go("/matches/1").find(".pad tbody th")
    assert names.evaluate_all(LINES_OF_EACH) == [1, 1, 1, 1]
