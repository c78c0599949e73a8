"""The whole course's analysis of one set of predictions, as text, JSON or a page."""
