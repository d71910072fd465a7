"""What C++ means: classes, names and types, worked out with no compiler."""
