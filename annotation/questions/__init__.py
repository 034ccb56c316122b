"""What-happens-next questions: chains, options, the shortcut audit, splits and the dataset folder."""
