"""Printable exam sheets with different numbers, and their keys."""
