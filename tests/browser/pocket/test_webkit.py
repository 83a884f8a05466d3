"""In WebKit, which keeps no profile under automation, so that a reload stands for a restart."""

from dataclasses import dataclass

from tests.support.cards import case
from tests.support.database import RELEASED
from tests.support.phone import Phone
from tests.support.webkit import WebKitPhone, webkit_phone

MATCH = case("whole-match")[0]


@dataclass
class Element:
    webkit: WebKitPhone
    selector: str

    def inner_text(self):
        return self.webkit.find(self.selector).text


class Player(Phone):
    """Phone's ways of playing, on Selenium and in the app's frame."""

    def __init__(self, webkit, host):
        super().__init__(None, f"{host.url}app")
        self.webkit, self.host = webkit, host
        self.tap, self.fill, self.sees = webkit.tap, webkit.fill, webkit.sees

    def restart(self):
        self.webkit.go(self.host.url)
        self.webkit.find("#app")
        self.webkit.driver.switch_to.frame(self.webkit.find("#app iframe"))

    def go(self, path):
        self.webkit.evaluate(f"(window.isLeaving = true), (location.href = '{self.base}{path}')")
        self.webkit.until(lambda: self.webkit.evaluate("!window.isLeaving"), path)
        return self

    def find(self, selector):
        return Element(self.webkit, selector)

    def touch(self, element):
        self.webkit.touch(element.selector)

    def score_deal(self):
        self.webkit.touch("#score-deal")


def test_a_whole_match_is_scored_offline_between_two_restarts(host):
    with webkit_phone() as webkit:
        phone = Player(webkit, host)
        phone.restart()
        phone.sees("Start a match")
        host.stop()

        phone.restart()
        phone.start_match()
        for deal in MATCH.deals:
            phone.go("/").play_deal(deal)

        phone.restart()
        phone.tap("History")
        phone.sees("6,455")
        phone.sees("10,880")

        # Uploads and downloads pass through the service worker, where WebKit has had faults.
        phone.go("/files")
        webkit.touch("a[href$='export.json']")
        webkit.find("input[type=file]").send_keys(str(RELEASED / "0001/export.json"))
        phone.tap("Read the file")
        phone.sees("Import 9 matches")
