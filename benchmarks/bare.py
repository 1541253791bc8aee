"""The unit of speed: a one-route Flask app, under one gunicorn gevent worker."""

from flask import Flask

app = Flask(__name__)


@app.get("/")
def nothing():
    return {}
