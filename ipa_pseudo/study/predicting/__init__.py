"""Filling in the trace table: which run is traced, what is asked about it, and what is right."""

from .exercise import Exercise, exercise_of
from .prediction import Offer, Prediction

__all__ = ["Exercise", "Offer", "Prediction", "exercise_of"]
