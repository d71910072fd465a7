"""Rules for TableGen records."""
