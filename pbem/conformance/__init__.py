"""Checks that every game must pass. Each raises `AssertionError`, naming the seed that failed."""

from pbem.conformance.fog import check_twins
from pbem.conformance.play import check_order_of_arrival, check_play, fingerprint, playthrough

__all__ = ["check_order_of_arrival", "check_play", "check_twins", "fingerprint", "playthrough"]
