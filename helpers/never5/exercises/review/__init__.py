"""Questions with fresh numbers: a mixed review, and a placement test."""

from never5.exercises.review.sheets import review

__all__ = ["review"]
