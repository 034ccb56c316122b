"""Models that find events, times and links in a text, to suggest them to annotators."""
