"""Models that train on a dataset folder. No Django and no Celery: run it as `python -m modeling`."""
