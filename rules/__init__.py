"""The built-in migrations: one module per rule, named after it. Folders hold what rules share."""
