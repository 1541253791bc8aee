"""Running under gunicorn."""
