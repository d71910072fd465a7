"""Rules for C++, wherever it is written: in source files, macros and TableGen."""
