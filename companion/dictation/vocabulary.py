"""The words that the grammar knows, in lower case, without apostrophes or filler.

Commas part the wordings in a list. A slash parts the words that may stand in one place, and a
slash at the end makes that place optional: "left over/" is "left over" and "left".
"""

from collections.abc import Mapping
from itertools import product
from typing import Any

from companion.dictation.phrases import Either, Link, Name, Speaker
from companion.scoring.cards import Card
from companion.scoring.rules import CLEAN, DIRTY, WILD

Fields = Mapping[str, Any]  # what a wording tells about its phrase, by the names in `Phrase`


def wordings(listed: str, **fields: object) -> dict[str, Fields]:
    return {
        " ".join(filter(None, words)): fields
        for wording in listed.split(",")
        for words in product(*(place.split("/") for place in wording.split()))
    }


# These say nothing about the score wherever they stand, and are dropped before all else.
FILLER = wordings("""
    um/umm/uh/uhh/er/erm/hm/hmm/mm/oh/ooh/ugh/okay/ok/alright/so/well/yeah/yep/yes/now/please,
    the/my/our/her/his/also/just/only/even/already/still/again/here/like/both/exactly/finally,
    all right, right, lets/lemme see/count, let me see/count/think/look/check/add, you know,
    i think/guess, it/ looks like,
    as well, thats/thatll it/all/everything, that is it/all, thanks, thank you,
    for/ this round/deal/time/game, for/on/ this/that hand, for/on the whole/ hand/round/deal,
    at all, of course, hey, anyway, first of all,
    unfortunately/sadly/luckily/darn/dang/damn/shoot/rats/phew/whew/wow/yay/woohoo/ouch/honey/dear,
    darn/dang/damn it, nice/lousy/measly/whole/big/little/lovely/beautiful/stupid/stinking/lonely,
    here we go, ready, good, great, im afraid, believe it or not, thank goodness/god, as usual,
    complete/completed/closed/full, at end, period, oh boy/no/man,
    okey/okie doke/dokey/dokie, for petes/heavens/goodness/pitys/gods sake/sakes, you know what
""")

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
_PLURALS |= {"sixes": Card.SIX, "force": Card.FOUR, "tense": Card.TEN, "jax": Card.JACK}
_RED_SUITS, _BLACK_SUITS = "of heart/hearts/diamond/diamonds", "of club/clubs/spade/spades"

_BOOK = "book/books/canasta/canastas/pile/piles/stack/stacks/canister/canisters"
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
    "of_each": wordings("of each kind/, each of/ clean and dirty, each of/ red and black"),
    "each": wordings("in/ each, in each one, apiece, a piece"),
    "inside": wordings("in it/there/them, on it/top, mixed in, in any/either of them"),
    # Points
    "point": wordings("point/points/pts/pt worth/, worth"),
    "count": wordings("""
        card/cards/point/table/meld/board/ count/counts/counted/account, count/counts of/on cards,
        card/meld/melded/table/board point/points/value/values/total/score, cards/points/face,
        melded/meld/melt cards/, melds/table/tables/board, face value, counters,
        cards/points/count on table/board, cards/points melded/down/played
    """),
    "sum_word": wordings("count/counts/cards/points/base/total/minus/less"),
    "base": wordings("bonus/ base/bass/bases/basic/basis/bonus/bonuses score/points/count/total/")
    | wordings(f"{_BOOK} and bonus/bonuses/extras/everything, {_BOOK} and red/ threes/3s"),
    "book_points": wordings(f"{_BOOK} bonus/bonuses/points/total/score/"),
    "total": wordings("""
        grand/final/deal/round/ total/score, total score, scored/totaled/totalled/altogether/net,
        all together/told, in all/total, overall, for a total, ended/wound/finished up/ at
    """),
    "minus": wordings("""
        minus/less/negative/subtract/deduct/lose/lost/owe/penalty/down/−, take/knock off/away,
        taking off/away, have/ to subtract/deduct, have to take off/away, in hole
    """),
    "off": wordings("""
        off/negative/penalty/deducted, against us/me/, in hole/red, to subtract/deduct,
        to take/come off/away, comes/coming off
    """),
    # Remarks
    "holds": wordings("""
        stuck/caught/left/cot with/holding, holding/held/hold/eating/stuck/caught,
        had to eat, eat, got/ burned with
    """),
    "left": wordings("left over/overs/, leftover/leftovers/remaining/unplayed, not played"),
    "in_hand": wordings(f"in/from {_PARTNER}/their/ {_HAND}, in {_HAND} and {_HAND}, between us"),
    "hand": wordings(_HAND),
    "melded": wordings("""
        melded/melds/meld/laid/played of/, laid/put down, open/unfinished/partial/incomplete/loose,
        open/unfinished/partial/incomplete/small/short meld/melds/pile/piles/set/sets of/,
        set of, started, working on
    """),
    "on_table": wordings("on table/board, down/showing/tabled/open/going, face up, laid down/out"),
    "not_melded": wordings("""
        never/didnt/not melded/meld/opened/open, never/didnt got/get down/in, did not meld/open,
        did not get down, no melds/meld/count, nothing melded/down, nothing on table/board
    """),
    "out": wordings("""
        went/going/go/got/gone/ out first/bonus/, ones/one who/that went out, go/going out points
    """),
    "not_out": wordings("""
        didnt/never/not/couldnt/werent/no go/get/went/going/got/ out bonus/,
        did/could not go/get out, they/theyre/opponents/nobody went/got/ out first/,
        they went/got out on/before us, they beat us out/,
        other team/side/guys went/got out, no one went/got out
    """),
    "didnt": wordings("didnt, did not, they did, that was them"),
    "cut": wordings("perfect/exact cut/cuts bonus/, cut bonus/perfectly/perfect/exact"),
    "mean": wordings("""
        i/ mean/meant, make that/it, correction, or/ rather, change that/it to, that/ should be
    """),
    "scratch": wordings("scratch/strike/forget/cancel that, never mind, nevermind"),
    "sorry": wordings("""
        im/ sorry, wait, wait a minute/second/sec, actually/oops/whoops/nope, hang/hold on,
        excuse/pardon me, thats wrong, mistake, bad
    """),
    # Small words
    "is": wordings("""
        is/are/was/were/thats/its/theyre/makes/equals/totals/totaling/worth/=, gives/giving us/,
        that/which/it/those/they is/was/are/were/makes, comes/come/came out/ to,
        which/that comes to, add/adds/added up to, for a total of, thatll be, that gives us
    """),
    "all": wordings("all, all of them"),
    "in": wordings("in/for/from/of/on"),
    **{word: wordings(word) for word in ("of", "for", "no", "not", "too", "with", "take")},
    "for_us": wordings("for us, for team/side"),
    "and_i": wordings("and i/me"),
    "verb": wordings("had/has/was/got/is/held/holding/caught/stuck/still"),
    "comma": {",": {}},
    # What stands between phrases. No word that could change a score, such as "they", "not",
    # "double" or "last", is small talk.
    "small_talk": wordings("""
        it/this/that/what/which/those/these/there/them/some/all/about/as/on/in/of/be/being,
        let/lets/see/look/looks/looking/tell/say/said/know/think/guess/believe/check/checking/find,
        glasses/pencil/pen/paper/minute/second/sec/moment/coffee/phone/eyes/thing/things/stuff,
        terrible/awful/horrible/rotten/poor/rough/tough/ugly/pathetic/disaster/mess/shame/pity/luck,
        lucky/unlucky/wonderful/fantastic/beautiful/best/worst/better/worse/fine/pretty/very/really,
        quite/much/sure/today/tonight/time/round/deal/game/turn/ladies/girls/folks/everybody,
        gosh/goodness/golly/geez/gee/lord/heavens/ah/aha/ha/hooray/hello/hi/boy/man/sweetie/hon,
        yall/guys/dears/darling/sugar/mercy/heck/hell/crap/crud/nuts/jeez/yikes/oof/oy/whoa/hah/yup,
        heaven/sakes/sake/gracious/grief/dagnabbit/doggone/bless/heart/holy/cow/moly/smokes/lordy,
        reckon/suppose/figure/figured/seems/appears/afraid/pleased/proud/happy/sad/report/swear,
        basically/honestly/anyhow/anyways/somehow/barely/managed/finished/ended/wound/result/tally,
        sheet/pad/scorekeeper/listen/hear/go/ahead/counting/adding/recount/math/kindly/lot/bunch,
        in hole/red, for once, let me, look at, count again, double check/checked,
        for crying out loud,
        can/could/will/would/ill/should/must/gonna/do/does/done/go/goes/went/came/come/comes/put,
        write/mark/enter/record/you/your/when/because/since/if/too/first/next/lastly/plain/old,
        sitting/lying/laying/away/back/up/over/total/altogether/point/points/card/cards,
        for us/me/team/side, a minute/second/sec/moment/disaster/mess/shame/pity, what a,
        what a hand, not/too bad, not too bad/good/shabby, not much/good/great, how about that,
        never/didnt got/get to/into it/foot/, never/didnt/couldnt even/ picked/pick it/ up,
        couldnt/didnt/never play/played/use/used, couldnt/didnt get rid of, dont laugh/ask,
        to/ show for it, to boot, in end, hand/foot, good/bad/terrible/awful/rotten hand
    """),
    "link": {mark: {"link": Link.COMMA} for mark in ",…-–—"}
    | {mark: {"link": Link.COMMA, "speaker": Speaker.ANYONE} for mark in ".!?"}
    | {mark: {"link": Link.SEMICOLON, "speaker": Speaker.ANYONE} for mark in ";/|\n"}
    | wordings("and/&/then/but/n, along with", link=Link.AND)
    | wordings("plus/+/add", link=Link.AND, is_more=True)
    | wordings("with/w/using/including/includes/counting, that/which has/have", link=Link.WITH)
    | wordings("have/had/has/got/did/do/made/get/are/was/were/is/been/its/thats", link=Link.SPACE)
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
