"""Search engines that rank stored events by BM25."""
