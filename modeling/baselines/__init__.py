"""Models to compare against."""
