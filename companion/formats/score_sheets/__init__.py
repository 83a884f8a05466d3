"""The score sheets that people already keep, in their own layouts."""
