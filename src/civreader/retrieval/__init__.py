"""Retrievers, which rank a manual's sentences for a query, and the measures that compare them."""

from civreader.retrieval.base import Hit, Retriever
from civreader.retrieval.learned import LearnedRelevance
from civreader.retrieval.named import DEFAULT, Name, retriever

__all__ = ["DEFAULT", "Hit", "LearnedRelevance", "Name", "Retriever", "retriever"]
