"""Rules that only report."""
