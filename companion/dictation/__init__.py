"""The one parser for what people say or type. It never drops a word and never guesses one."""
