"""Retrievers, which rank a manual's sentences, and their measures. Only the names in `__all__` are public."""

from civreader.retrieval.base import Hit, Retriever
from civreader.retrieval.learned import LearnedRelevance as LearnedRelevance
from civreader.retrieval.named import retriever

__all__ = ["Hit", "Retriever", "retriever"]
