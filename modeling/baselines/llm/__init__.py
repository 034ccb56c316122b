"""The two baselines that prompt a language model."""
