"""Patterns: C++ expressions with holes, matched as trees and rewritten from templates."""
