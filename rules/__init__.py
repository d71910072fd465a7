"""The built-in migrations, in a folder for each language.

A rule is a module or a package that is named after it. A name that starts with `_` is a helper of several rules.
"""
