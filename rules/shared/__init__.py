"""Analysis that several rules use, or that would crowd one. Nothing here is a rule."""
