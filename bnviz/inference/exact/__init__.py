"""Exact inference: variable elimination, junction trees and most probable explanations."""
