"""Rolled dice, typed dice and exact distributions, shared by both games."""
