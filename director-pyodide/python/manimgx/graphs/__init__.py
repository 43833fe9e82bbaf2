"""Graphs of vertices and edges."""

from .graph import DiGraph, Graph

__all__ = ["DiGraph", "Graph"]
