"""Rules for CMake."""
