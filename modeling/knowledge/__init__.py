"""RoBERTa with retrieved event knowledge."""
