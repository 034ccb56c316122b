"""Reading and writing the files that users bring: one module per format."""
