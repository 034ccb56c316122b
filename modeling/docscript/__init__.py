"""DocScript, after section 5 of Mathur et al., "DocScript: Document-Level Script Event Prediction"."""
