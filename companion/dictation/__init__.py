"""The one reader of what people say or type. It accounts for every word, and never guesses one.

A text passes through these modules in turn:

    words        cuts it into words, and drops filler such as "um"
    tokens       says what may start at a word, by `vocabulary`, `numbers` and `symbols`
    grammar      lists the phrases that tokens make, which `parser` finds
    corrections  lets "I mean" replace what it corrects
    books        gives each rank in a list its kind of book
    leftovers    parts what was left over from what is on the table
    melds        gathers cards into melds
    side         adds it all up to an entry, with `sums` for what was said in points

To teach it a word, add that to `vocabulary`, or to `small_talk` if it says nothing of the score.
To teach it a turn of phrase, add a line to `grammar`.
"""
