"""Texts -> vectors, by a sentence model on this computer."""
