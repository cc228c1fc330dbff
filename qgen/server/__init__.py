"""The HTTP service and the web pages: a Flask application over the store."""
