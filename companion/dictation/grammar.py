"""Every way to say a phrase. At each word, the first line that fits is taken.

A name in a pattern is a list of wordings in `vocabulary`, a method of `tokens.Tokens`, or one of
the PARTS below. `a|b` is either, `a?` is optional, `a*` is any number of them, `&a` must come next
and `!a` must not. What the words tell, such as a number or a rank, goes into the phrase.
"""

from companion.dictation.phrases import Means

PARTS = {
    # Cards and books
    "how_many": [
        "number of &red_threes|any_kind",
        "number more? of_them?",
        "rest number",
        "article more?",
        "some",
    ],
    "one_card": ["!article one card"],
    "listed_card": ["how_many? cards|card|symbols"],
    "any_kind": ["kind", "!cards !card colour", "colour &kind_ahead"],
    "kind_ahead": ["number counted_kind|red_threes"],  # "two red three black" is five books
    "both_kinds": ["any_kind link? any_kind !rank_ahead"],
    "all_kinds": ["any_kind link? any_kind link* wild book?"],
    "books": ["any_kind book", "any_kind that_one?", "book made_of?"],
    "that_one": ["a_one !counted !card !points"],  # a dirty one
    "a_rank": ["rank", "!article !counting card"],
    "rank_ahead": ["book? of? rank", "book of"],
    "more_ranks": ["link* rank"],
    "named_book": ["any_kind rank"],
    "last_named_book": ["named_book !more_ranks"],
    # What a number before it would count
    "counted": ["cards|wild_book|wild|cut|of_each|of_them|more", "counted_kind", "book !of"],
    "counted_kind": ["any_kind !rank_ahead"],
    "counting": ["number counted"],
    # In "clean 3 dirty 2", each number belongs to the word before it.
    "number_last": ["none !counted", "!big_points number !counted", "number &labelled_number"],
    "labelled_number": ["red_threes|wild_book|wild|books is? number_last"],
    "number_apart": ["comma !big_points number|none &stop"],  # red threes, one.
    # Points
    "amount": ["points point?", "none !counted"],
    "large_amount": ["big_points point?", "points point"],
    "signed": ["minus|minus_sign negative_points"],
    "joiner": ["is|of|comma|dash_apart|total|with"],
    "in_cards": ["in count"],
    "worth_something": ["how_many? out|cut|red_threes|red_three|wild_book|wild|books"],
    "counting_words": ["sum_word", "number counted_kind", "red_threes|any_kind !natural number"],
    # A label belongs to the number before it in "1900 base 465 count", but not in "1000 count 465".
    "label": ["base|count|total|leftovers|on_table|off"],
    "label_last": ["!is !of !points", "&counting", "&labelled_amount"],
    "labelled_amount": ["amount in? label label_last"],
    "no_cards_next": ["!listed_card label_last"],
    # Leftovers
    "leftovers": ["left in_hand* !in_hand", "left !melded count", "in_hand in_hand? left?"],
    "leftovers_first": ["count? holds|leftovers|hand hand? joiner*", "hand verb"],
    "leftovers_last": ["leftovers no_cards_next"],
    "cards_named": ["leftovers? link* listed_card"],
    "explanation": [
        "for how_many cards|card",
        "for card",
        "in reason reason*",
    ],  # for what we had left
    "reason": ["leftovers|holds|hand|small_talk !listed_card !points", "subject &reason"],
    # Between phrases
    "named_partner": ["player &verb|and_i|and_player", "after_i_and player"],
    "and_player": ["link player verb|out"],
    # Second thoughts
    "mending": ["mean|sorry|hold_on|scratch", "no !counted"],
}

# The numbers and cards in these parts only explain, and do not go into the phrase.
ASIDES = {"explanation"}

GRAMMAR = [
    ("&long_talk minus amount", Means.MINUS),  # in the hole 235
    ("people &out", Means.UNCLEAR_PLAYER),
    ("&long_talk small_talk", Means.NOTHING),  # what a mess, not too bad
    # Second thoughts
    ("number comma? mending comma? mending? comma? &counting", Means.NOTHING),  # two no three clean
    ("not number !counted", Means.NOTHING),  # two dirty, not three
    ("not rank|big_points", Means.NOTHING),
    ("mean", Means.CORRECTION),
    ("scratch", Means.RETRACTION),
    ("hold_on", Means.PAUSE),
    ("sorry", Means.HESITATION),
    ("forgot", Means.FORGOTTEN),
    ("counting_up", Means.NOTHING),  # the "one, two" of "one, two, three clean"
    ("in_short", Means.NOTHING),  # the "two and one" of "two and one, two clean and one dirty"
    ("typed_row", Means.CARDS),  # 7 7 7, 999
    # Remarks
    ("not_out", Means.STAYED_IN),
    ("not_melded", Means.NOTHING_MELDED),
    ("none|no count? leftovers|off", Means.NOTHING_LEFT),
    ("empty", Means.NOTHING_LEFT),
    ("no minus !points", Means.NOTHING_LEFT),
    ("article? out", Means.WENT_OUT),
    ("player out for_us", Means.WENT_OUT),
    ("player &out", Means.UNCLEAR_PLAYER),
    ("how_many? cut", Means.CUTS),
    ("no &number|rank|natural|named_book", Means.HESITATION),  # clean kings no queens
    # Points
    ("hand count joiner* amount", Means.HAND_COUNT),
    ("article? count joiner* signed point?", Means.COUNT),
    ("article? count joiner* !typed_meld amount", Means.COUNT),
    ("!minus on_table joiner* !typed_meld large_amount", Means.COUNT),
    ("on_table large_amount on_table no_cards_next", Means.COUNT),  # down 400 on the table
    ("large_amount bonus_for &out", Means.WORTH_OF_NEXT),
    ("article? base joiner* amount", Means.BASE),
    ("article? total joiner* signed|amount", Means.TOTAL),
    ("book_points is? big_points point?", Means.BOOK_POINTS),
    ("signed point? in? total label_last", Means.TOTAL),
    ("minus|minus_sign joiner? amount off? leftovers? explanation?", Means.MINUS),
    ("holds for large_amount", Means.MINUS),
    ("take amount off explanation?", Means.MINUS),
    ("leftovers_first !typed_cards large_amount in_cards? leftovers_last?", Means.MINUS),
    ("!typed_cards large_amount in_cards? leftovers|off no_cards_next", Means.MINUS),
    ("!after_card points leftovers !listed_card !points", Means.MINUS),
    ("amount total? in count on_table?", Means.COUNT),
    ("amount in base", Means.BASE),
    ("large_amount !melded count label_last", Means.COUNT),
    ("!typed_meld large_amount count|on_table no_cards_next", Means.COUNT),
    ("large_amount base label_last", Means.BASE),
    ("large_amount total label_last", Means.TOTAL),
    ("large_amount link* is count !points", Means.COUNT),  # 620, that's the count
    ("large_amount link* is base !points", Means.BASE),
    ("large_amount link* is total !points", Means.TOTAL),
    ("large_amount in book_points !of", Means.BOOK_POINTS),
    ("large_amount in &worth_something", Means.WORTH_OF_NEXT),  # 100 for going out
    ("is|for !labelled_amount large_amount", Means.WORTH),  # two dirty, that's 600
    ("!typed_cards !counting large_amount", Means.POINTS),
    # Books
    ("unfinished article books", Means.UNFINISHED_BOOK),
    ("article unfinished books", Means.UNFINISHED_BOOK),
    ("after_card bare_number &last_named_book", Means.CARDS),  # K K 2 clean fives
    ("how_many? wild_book comma|of? all cards", Means.BOOK),
    ("how_many? wild_book of?", Means.BOOKS),
    ("number book? of_each comma? all_kinds|both_kinds?", Means.BOOKS_OF_EACH_KIND),
    ("one? any_kind? book of size cards", Means.BOOK),  # a book of seven kings
    ("one? &dirty any_kind book with|comma? size rank", Means.BOOK),
    ("!listing any_kind book? size rank", Means.BOOK),
    ("dirty book? size rank", Means.BOOK),
    ("several colour rank !more_ranks", Means.CARDS),  # two black aces
    ("how_many? books of cards|a_rank", Means.BOOK),
    ("how_many? books rank", Means.BOOK),
    ("one? rank book", Means.BOOK),  # a sevens book
    ("book is? comma? &how_many|any_kind", Means.NOTHING),  # the books are two clean
    ("how_many naturals", Means.NATURALS),
    ("how_many is? all? books", Means.BOOKS),
    ("any_kind lone_rank", Means.BOOK),  # clean 9
    ("wild|books number_apart", Means.BOOKS),
    ("wild|books is? number_last", Means.BOOKS),
    ("books cards|a_rank", Means.BOOK),
    ("rank is all? article? any_kind book?", Means.BOOK_KIND_LAST),
    ("rank all? any_kind !rank_ahead", Means.BOOK_KIND_LAST),
    ("!listing rank comma all? any_kind !rank_ahead !number_last", Means.BOOK_KIND_LAST),
    ("!listing rank any_kind", Means.BOOK_KIND_LAST),
    ("rest? is? all? &any_kind books", Means.BOOKS),
    ("books", Means.BOOKS),
    ("how_many wild !wild_card !deuces", Means.WILDS),
    ("each", Means.EACH),
    ("both &with|verb", Means.EACH),
    # Cards
    ("number card_word &cards_named", Means.NOTHING),  # two cards left, a king and a five
    ("number card_word !points", Means.NUMBER),
    ("red_threes number_apart", Means.CARDS),
    ("red_threes is? number_last", Means.CARDS),
    ("red_threes link* number of_them", Means.CARDS),
    ("!after_card several red_three", Means.UNCLEAR_THREES),
    ("number of red_threes", Means.CARDS),
    ("both red_threes", Means.CARDS),
    ("number more? cards suit?", Means.CARDS),
    ("some|one more? cards|card suit?", Means.CARDS),
    ("one colour card", Means.CARDS),
    ("!listing &cards symbols !more_ranks", Means.CARDS),  # 9s, the nine of spades
    ("all? !suited cards", Means.RANK),
    ("too &pause", Means.NOTHING),
    ("talks_on", Means.NOTHING),
    ("for &article &worth_something", Means.NOTHING),  # for a dirty book
    ("!after_card to_or_for !leftovers !on_table &small_talk|subject", Means.NOTHING),
    ("bare_number !suit", Means.CARDS),
    ("!article symbols !suit", Means.CARDS),
    ("!article card suit?", Means.CARDS),
    ("number|none", Means.NUMBER),
    # Where the cards are
    ("on_table", Means.ON_TABLE),
    ("holds in_hand &stop", Means.IN_HAND),  # a red three caught in the foot
    ("holds|minus", Means.HOLDS),
    ("left !melded count &listed_card", Means.HOLDS),
    ("count? left in_hand*", Means.LEFT),
    ("count? in_hand in_hand? left?", Means.IN_HAND),
    ("hand is|verb? comma? &listed_card", Means.HOLDS),
    ("off", Means.LEFT),
    ("dash", Means.DASH),
    ("article? melded", Means.MELDED),
    ("inside|both", Means.NOTHING),
    ("count &counting", Means.NOTHING),  # I count two clean
    ("didnt", Means.DENIAL),
    ("no", Means.HESITATION),
]
