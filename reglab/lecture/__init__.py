"""Guides and talks: one format for steps of text with a link, and the views that they show."""
