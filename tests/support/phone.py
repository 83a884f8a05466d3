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
            self.touch(self.find(f".dock [data-key='{key}']:visible"))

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

    def menu(self, name):
        self.touch(self.find("#menu > summary"))
        self.tap(name)

    def show_team(self, number):
        self.touch(self.find("#teams > summary"))
        self.touch(self.find(f"#team-{number}"))

    def use_way(self, way):
        """One of "Cards" and "Count"."""
        if self.find("#switch-way").inner_text() == way:
            self.touch(self.find("#switch-way"))

    def digits(self, text):
        for selector in _digits(text):
            self.touch(self.find(selector))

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
        self.use_way("Cards")
        for selector in card_taps(entry):
            self.touch(self.find(selector))

    def enter_count(self, entry):
        self.use_way("Count")
        for selector in count_taps(entry):
            self.touch(self.find(selector))

    def totals_from_paper(self, *deals):
        self.menu("Totals from paper")
        self.find(".signed input").first.focus()
        for total in sum(deals, ()):
            self.page.keyboard.type(str(total))
            self.page.keyboard.press("Tab")
        self.tap("Save the totals")

    def play_deal(self, deal, enter=None):
        """From the score pad to the saved deal."""
        self.score_deal()
        for entry in deal.entries:
            (enter or self.enter_cards)(entry)
            self.finish()
        if deal.nobody_went_out:
            self.tap("Yes, the stock ran out")
        self.sees("is saved", "h1")


def card_taps(entry):
    """What to touch, in the fewest taps that the keypad allows and without any sum."""
    unfinished = [meld for meld in entry.melds if not meld.is_book]
    for book in entry.melds:
        if book.is_book:
            yield from _keys(book.rank or "wild_meld", *_wilds_to_tap(book))
    if unfinished:
        yield "[data-tab=open]"
    for meld in unfinished:
        naturals = len(meld.cards) - meld.wild_count
        yield from _keys(*[meld.rank] * max(1, naturals - 2), *_wilds_to_tap(meld))
        yield from _keys(*["one_less"] * (3 - naturals))
    yield from _keys(*["R3"] * entry.red_threes)
    if entry.went_out:
        yield "#went-out"
    if entry.leftovers:
        yield "[data-tab=left]"
        yield from _keys(*entry.leftovers)


def count_taps(entry):
    tally = entry.tally(STANDARD)
    counters = {f"books_{kind}": count for kind, count in tally.books.items()}
    for name, count in (counters | {"red_threes": entry.red_threes}).items():
        yield from [f"#count [data-step='1'][data-target='{name}']"] * count
    yield from _digits(tally.points or "")
    if left := entry.leftover_points(STANDARD):
        yield "#left_points"
        yield from _digits(left)
    if entry.went_out:
        yield "#went-out"


def _keys(*keys):
    return [f"#keys [data-key='{key}']" for key in keys]


def _digits(text):
    return [f"[data-digit='{digit}']" for digit in str(text)]


def _wilds_to_tap(meld):
    return [card for card in meld.cards if card.is_wild and (meld.rank or card is Card.JOKER)]


_IN_REACH = """element => {
  const box = element.getBoundingClientRect();
  const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  return box.top >= 0 && box.bottom <= innerHeight && element.contains(onTop);
}"""
