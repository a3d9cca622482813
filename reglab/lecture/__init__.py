"""Talks: lesson links under headlines, played with a clicker."""
