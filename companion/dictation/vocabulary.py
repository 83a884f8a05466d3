"""The words that the grammar knows, in lower case, without apostrophes or filler.

Commas part the wordings in a list. A slash parts the words that may stand in one place, and a
slash at the end makes that place optional: "left over/" is "left over" and "left".
"""

from collections.abc import Mapping
from itertools import product
from typing import Any

from companion.dictation.phrases import Either, Link, Name, Speaker
from companion.dictation.small_talk import ANYWHERE, SMALL_TALK
from companion.scoring.cards import Card
from companion.scoring.rules import CLEAN, DIRTY, WILD

Fields = Mapping[str, Any]  # what a wording tells about its phrase, by the names in `Phrase`


def wordings(listed: str, **fields: object) -> dict[str, Fields]:
    return {
        " ".join(filter(None, words)): fields
        for wording in listed.split(",")
        for words in product(*(place.split("/") for place in wording.split()))
    }


FILLER = wordings(ANYWHERE)

_UNITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TEENS = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = (
    {word: number for number, word in enumerate((*_UNITS, *_TEENS.split()))}
    | {word: 10 * number for number, word in enumerate(_TENS.split(), 2)}
    | {"won": 1, "to": 2, "too": 2, "tree": 3, "free": 3, "for": 4, "fore": 4, "ate": 8}
)

SYMBOLS: dict[str, Name] = {card.lower(): card for card in Card}
SYMBOLS |= {"t": Card.TEN, "3": Either.THREE}
_SINGULARS: dict[str, Name] = {
    **SYMBOLS,
    **{card.singular: card for card in Card if not card.is_three},
    **{word: SYMBOLS[str(number)] for word, number in NUMBERS.items() if 2 <= number <= 10},
    **dict.fromkeys(wordings("wild card/, wildcard"), Either.WILD_CARD),
    **dict.fromkeys(wordings("duce/juice/douce/dues, wild deuce"), Card.DEUCE),
    "trey": Either.THREE,
    **dict.fromkeys(wordings("red/read three/3/trey/tray/tree"), Card.RED_THREE),
    **dict.fromkeys(wordings("black three/3/trey/tray/tree"), Card.BLACK_THREE),
}
_PLURALS = {f"{word}s": name for word, name in _SINGULARS.items()}
_PLURALS |= dict.fromkeys(("wild twos", "wild 2s"), Card.DEUCE)
_PLURALS |= {"sixes": Card.SIX, "force": Card.FOUR, "jax": Card.JACK}
_PLURALS |= dict.fromkeys(("tense", "tents", "tins"), Card.TEN)
_PLURALS |= dict.fromkeys(("threes red", "3s red"), Card.RED_THREE)
_RED_SUITS, _BLACK_SUITS = "of heart/hearts/diamond/diamonds", "of club/clubs/spade/spades"

_BOOK = "book/books/canasta/canastas/pile/piles/stack/stacks/canister/canisters/cannasta/cannastas"
_MAKE = "close/closed/finish/finished/make/made/get/got/have"
_HAND = "hand/hands/foot/feet/food"
_PARTNER = "partner/partners/wife/wifes/husband/husbands/teammate"


def _named(names: Mapping[str, Name]) -> dict[str, Fields]:
    return {word: {"name": name} for word, name in names.items()}


VOCABULARY: dict[str, dict[str, Fields]] = {
    # Cards
    "card": _named(_SINGULARS),
    "cards": _named(_PLURALS),
    "suit": wordings(_RED_SUITS, three=Card.RED_THREE)
    | wordings(_BLACK_SUITS, three=Card.BLACK_THREE),
    "red_three": wordings("red/read three/3", name=Card.RED_THREE),
    "red_threes": _named({w: name for w, name in _PLURALS.items() if name is Card.RED_THREE}),
    "card_word": wordings("card/cards"),
    "deuces": wordings("twos/2s/deuce/deuces"),
    "naturals": wordings("naturals, natural/real/regular cards, real ones", kind=CLEAN),
    "some": wordings("a/ pair/couple of/", number=2)
    | wordings("no, not any/a, didnt get/have any/a, dont have any/a, without any/a/", number=0)
    | wordings(
        f"""
        never/didnt/couldnt did/ {_MAKE} any/a/one single/,
        did not {_MAKE} any/a/one single/, not a/ single/one, nary a
    """,
        number=0,
    )
    | wordings("a/ half a/ dozen", number=6)
    | wordings("a/one/ single/lone", number=1)
    | wordings("another", number=1, is_more=True),
    "none": wordings("none/nothing/zero/nil/zip/nada/0", number=0),
    "more": wordings("more/other/extra", is_more=True),
    # Books
    "kind": wordings("clean/cleans/natural/naturals/pure/pures/cleaned", kind=CLEAN)
    | wordings("dirty/dirties/dirtys/mixed/mix/mixes/unnatural/unnaturals/impure", kind=DIRTY),
    "colour": wordings("red/reds/read/reads", kind=CLEAN) | wordings("black/blacks", kind=DIRTY),
    "wild": wordings("wild/wilds", kind=WILD),
    "wild_book": wordings(
        f"all/ wild/while/wildcard {_BOOK}, wild card {_BOOK}, wild ones, "
        "all wild, book/canasta wild, "
        f"{_BOOK} of all/ wilds/wildcards/wild, {_BOOK} of all/ wild cards",
        kind=WILD,
    ),
    "book": wordings(f"{_BOOK}, ones"),
    "made_of": wordings(
        "of all/ naturals, with no wilds, with no wild cards, without wilds", kind=CLEAN
    )
    | wordings("with wilds, with wild cards", kind=DIRTY),
    "a_one": wordings("one"),
    "of_them": wordings("of them/those/these/which/em", is_part=True),
    "rest": wordings("rest/others/other, other one/ones, rest of them", is_part=True),
    "of_each": wordings(
        f"of each kind/color/colour/, of each kind of {_BOOK}, "
        "each of/ clean and dirty, each of/ red and black"
    ),
    "each": wordings("in/ each, in each one, in both, apiece, a piece, each/both of us, we both"),
    "inside": wordings("in it/there/them, on it/top, mixed in, in any/either of them"),
    # Points
    "point": wordings("point/points/pts/pt worth/, worth"),
    "count": wordings("""
        card/cards/point/table/meld/board/ count/counts/counted/account, count/counts of/on cards,
        card/meld/melded/table/board point/points/value/values/total/score, cards/points/face,
        melded/meld/melt cards/, melds/table/tables/board, face value, counters,
        cards/points/count on table/board, cards/points melded/down/played/showing
    """),
    "sum_word": wordings("count/counts/cards/points/base/total/minus/less"),
    "base": wordings("bonus/ base/bass/bases/basic/basis/bonus/bonuses score/points/count/total/")
    | wordings(f"{_BOOK} and bonus/bonuses/extras/everything, {_BOOK} and red/ threes/3s"),
    "bonus_for": wordings("bonus for"),
    "book_points": wordings(f"{_BOOK} bonus/bonuses/points/total/score/"),
    "total": wordings("""
        grand/final/deal/round/ total/score, total score, scored/totaled/totalled/altogether/net,
        all together/told, in all/total, overall, for a total, ended/wound/finished up/ at
    """),
    "minus": wordings("""
        minus/less/negative/subtract/deduct/lose/lost/owe/penalty/down/−, take/knock off/away,
        taking off/away, have/had/ to subtract/deduct, have/had to take off/away, in hole,
        went/go back/backwards, got/went set, subtracting/deducting/losing/deduction/deductions
    """),
    "off": wordings("""
        off/negative/penalty/deducted, against us/me/, in hole/red, to subtract/deduct,
        to take/come off/away, comes/coming off
    """),
    # Remarks
    "holds": wordings("""
        stuck/caught/left/cot with/holding, holding/held/hold/eating/stuck/caught,
        had/have/has to eat, eat, got/ burned with, they caught us/me with/holding
    """),
    "left": wordings(
        "left over/overs/, leftover/leftovers/remaining/unplayed/unmelded, not played"
    ),
    "in_hand": wordings(
        f"in/from {_PARTNER}/their/both/ {_HAND}, in {_HAND} and {_HAND}, between us"
    ),
    "hand": wordings(_HAND),
    "melded": wordings("""
        melded/melds/meld/laid/played of/, laid/put down, open/unfinished/partial/incomplete/loose,
        open/unfinished/partial/incomplete/small/short meld/melds/pile/piles/set/sets of/,
        set/group/run of, started, working on
    """),
    "unfinished": wordings("working on, started, unfinished/partial/incomplete"),
    "on_table": wordings(
        "on table/board, down/showing/tabled/open/going/positive, face up, laid down/out, to good"
    ),
    "not_melded": wordings("""
        never/didnt/not melded/meld/opened/open, never/didnt got/get down/in, did not meld/open,
        did not get down, no melds/meld/count, nothing melded/down, nothing on table/board
    """),
    "out": wordings("""
        went/going/go/got/gone/ out first/bonus/, ones/one who/that went out, go/going out points,
        bonus for going out
    """),
    "not_out": wordings("""
        didnt/never/not/couldnt/werent/no go/get/went/going/got/ out bonus/,
        did/could not go/get out, they/theyre/opponents/nobody went/got/ out first/,
        they went/got out on/before us, they beat us out/,
        other team/side/guys went/got out, no one went/got out,
        about/going/trying/wanted/was/were to go/get out, almost/nearly went/got out,
        deck/stock/pile ran/gave out
    """),
    "didnt": wordings("didnt, did not, they did, that was them"),
    "cut": wordings("""
        perfect/exact cut/cuts bonus/, cut bonus, cut cards/deck/it/them/ perfectly/perfect/exact,
        got/hit/nailed cut, cut was perfect/exact, cut exact number
    """),
    "forgot": wordings("almost/nearly/ forgot about/, dont forget about/"),
    "mean": wordings("""
        i/ mean/meant, make that/it, correction, or/ rather, change that/it to, that/ should be
    """),
    "scratch": wordings("scratch/strike/forget/cancel that, never mind, nevermind"),
    "sorry": wordings("""
        im/ sorry, wait/actually/oops/whoops/nope,
        excuse/pardon me, thats wrong, mistake, bad, miscounted/misspoke/lied, counted/added wrong,
        take that/it back
    """),
    "hold_on": wordings("hang/hold on, wait a minute/second/sec/moment"),
    # Small words
    "is": wordings("""
        is/are/was/were/thats/its/theyre/makes/equals/totals/totaling/worth/=, gives/giving us/,
        that/which/it/those/they is/was/are/were/makes, comes/come/came out/ to,
        which/that comes to, add/adds/added up to, for a total of, thatll be, that gives us,
        works/worked out to, count/counts/counted up/out to, amount/amounts/amounted to, stands at,
        comes/came out/in at
    """),
    "all": wordings("all/both, all/both of them"),
    "in": wordings("in/for/from/of/on"),
    **{word: wordings(word) for word in ("of", "for", "no", "not", "too", "with", "take")},
    "both": wordings("both", number=2),
    "for_us": wordings("for us, for team/side"),
    "and_i": wordings("and i/me"),
    "i_and": wordings("i/me and"),
    "people": wordings("you/boys/girls/men/women/ladies/guys/folks/kids/fellas/somebody/someone"),
    "to_or_for": wordings("to/for"),
    "empty": wordings(f"both/ {_HAND} are/were/is/was/ empty, empty {_HAND}"),
    "verb": wordings("had/has/was/got/is/held/holding/caught/stuck/cut/drew/made/ended"),
    "comma": {",": {}},
    "small_talk": wordings(SMALL_TALK),
    "link": {mark: {"link": Link.COMMA} for mark in ",…-–—"}
    | {mark: {"link": Link.COMMA, "speaker": Speaker.ANYONE} for mark in ".!?"}
    | {mark: {"link": Link.SEMICOLON, "speaker": Speaker.ANYONE} for mark in ";/|\n"}
    | wordings("and/&/then/but/n, along/together with", link=Link.AND)
    | wordings("plus/+/add", link=Link.AND, is_more=True)
    | wordings("with/w/using/including/includes/counting, that/which has/have", link=Link.WITH)
    | wordings("have/had/has/got/did/do/made/get/are/was/were/is/been/its/thats", link=Link.SPACE)
    | wordings("drew, picked up", link=Link.SPACE)
    | wordings(
        """
        we/weve/were/wed/us/theres, there is/are/was/were, end/ended/wound up with, finished with,
        put/mark/write us/me/ down for/, give us/me, team/side
        """,
        link=Link.COMMA,
        speaker=Speaker.TEAM,
    )
    | wordings("i/ive/im/me", link=Link.COMMA, speaker=Speaker.PLAYER)
    | wordings(f"{_PARTNER}/she/he/shes/hes", link=Link.COMMA, speaker=Speaker.PARTNER),
}
