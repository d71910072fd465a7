"""Derives the code that a changed declaration takes from the code that the old one took."""
