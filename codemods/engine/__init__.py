"""Finds files, runs rules over them, merges the edits and writes the result. Knows no language."""
