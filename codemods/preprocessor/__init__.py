"""What the preprocessor sees, in C++ and TableGen: directives, conditions and includes. Nothing is expanded."""
