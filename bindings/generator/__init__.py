"""Derives the mechanical parts of both bindings from throng.h."""
