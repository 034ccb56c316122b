"""Documents, their annotations, and everything computed from them. Plain Python: no Django, no torch."""
