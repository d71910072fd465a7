"""Rules that no release requires. They run only by name."""
