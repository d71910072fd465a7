"""Checks `migrate` against the compiler, on one use of each declaration that changed between two releases."""
