"""Scripts for those who work on migrate. They are not installed."""
