"""A player with a phone. Every tap is counted."""

from playwright.sync_api import expect

from companion.scoring.cards import Card
from companion.scoring.rules import STANDARD

PLAYERS = ("Ann", "Cal", "Ben", "Dot")


class Phone:
    def __init__(self, page, base):
        self.page = page
        self.base = base
        self.taps = 0
        self.scrolled_to = []

    def go(self, path):
        self.page.goto(self.base + path)
        return self

    @property
    def path(self):
        return self.page.url.removeprefix(self.base)

    def find(self, selector):
        return self.page.locator(selector)

    def tap(self, name):
        """A button or link, by the name that a screen reader would say."""
        roles = [self.page.get_by_role(role, name=name, exact=True) for role in ("button", "link")]
        self.touch(roles[0].or_(roles[1]).first)

    def touch(self, element):
        if not element.evaluate(_IN_REACH):
            self.scrolled_to.append(element.inner_text())
        element.click()
        self.page.wait_for_load_state()  # it may have opened a page
        self.taps += 1

    def keys(self, *keys):
        for key in keys:
            self.touch(self.find(f".dock [data-key='{key}']"))

    def unfold(self, summary):
        self.touch(self.find("summary").filter(has_text=summary).first)

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(str(text))

    def sees(self, text, where="body"):
        expect(self.find(where)).to_contain_text(text, use_inner_text=True)

    def has_total(self, total):
        expect(self.find("#running-total")).to_have_text(total)

    def all_kept(self, timeout=5000):
        expect(self.find("#kept")).to_have_text("· kept", timeout=timeout)

    def finish(self):
        self.touch(self.find("#finish-button"))

    def went_out(self):
        self.touch(self.find("#went-out"))

    def use_way(self, way):
        """One of "Cards" and "Count"."""
        if self.find("#switch-way").inner_text() == way:
            self.touch(self.find("#switch-way"))

    def digits(self, text):
        for digit in str(text):
            self.touch(self.find(f"[data-digit='{digit}']"))

    def start_match(self, players=PLAYERS):
        self.go("/matches/new")
        self.seat(players)

    def at_the_keypad(self):
        """Of a new match's first deal."""
        self.start_match()
        return self.score_deal()

    def score_deal(self):
        self.touch(self.find("#score-deal"))
        expect(self.find("#keys")).to_have_js_property("disabled", False)
        return self

    def seat(self, players):
        for seat, name in enumerate(players, 1):
            self.fill(f"Player {seat}", name)
        self.tap("Start the match")
        self.sees("Score deal 1")

    def enter_cards(self, entry):
        """In the fewest taps that the keypad allows, and without any sum."""
        self.use_way("Cards")
        books = [meld for meld in entry.melds if meld.is_book]
        unfinished = [meld for meld in entry.melds if not meld.is_book]
        for book in books:
            self.keys(book.rank or "wild_meld", *_wilds_to_tap(book))
        if unfinished:
            self.tap("Open melds")
        for meld in unfinished:
            naturals = len(meld.cards) - meld.wild_count
            self.keys(*[meld.rank] * max(1, naturals - 2), *_wilds_to_tap(meld))
            self.keys(*["one_less"] * (3 - naturals))
        self.keys(*["R3"] * entry.red_threes)
        if entry.went_out:
            self.went_out()
        if entry.leftovers:
            self.tap("Left over")
            self.keys(*entry.leftovers)

    def enter_count(self, entry, rules=STANDARD):
        self.use_way("Count")
        tally = entry.tally(rules)
        counters = {f"books_{kind}": count for kind, count in tally.books.items()}
        for name, count in (counters | {"red_threes": entry.red_threes}).items():
            for _ in range(count):
                self.touch(self.find(f"#count [data-step='1'][data-target='{name}']"))
        self.digits(tally.points or "")
        if left := entry.leftover_points(rules):
            self.touch(self.find("#left_points"))
            self.digits(left)
        if entry.went_out:
            self.went_out()

    def play_deal(self, deal, enter=None):
        """From the score pad to the saved deal."""
        self.score_deal()
        for entry in deal.entries:
            (enter or self.enter_cards)(entry)
            self.finish()
        if deal.nobody_went_out:
            self.tap("Yes, the stock ran out")
        self.sees("is saved", "h1")


def _wilds_to_tap(meld):
    return [card for card in meld.cards if card.is_wild and (meld.rank or card is Card.JOKER)]


_IN_REACH = """element => {
  const box = element.getBoundingClientRect();
  const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  return box.top >= 0 && box.bottom <= innerHeight && element.contains(onTop);
}"""
