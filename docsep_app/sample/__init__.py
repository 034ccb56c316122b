"""The sample campaign. Its texts are model-written and its labels are model-labelled."""
