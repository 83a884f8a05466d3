"""Hand & Foot Companion keeps score for people who play with real cards."""
