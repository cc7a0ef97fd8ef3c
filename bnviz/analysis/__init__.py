"""Analyses built on inference: sensitivity, value of information, independence and others."""
