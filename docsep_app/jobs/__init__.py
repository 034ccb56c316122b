"""Long jobs. The job's row is the truth; a Celery message carries only its id."""
