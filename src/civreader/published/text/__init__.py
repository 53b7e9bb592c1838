"""The layers that read: sentence relevance, predicate labelling and text features."""
