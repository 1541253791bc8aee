web: hearts serve --require-redis --host 0.0.0.0 --port $PORT
