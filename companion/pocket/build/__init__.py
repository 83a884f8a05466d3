"""Writing the pocket edition as a static site. None of this runs on the phone."""
