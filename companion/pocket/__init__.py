"""The pocket edition: the same Flask app, run in a phone's browser by Pyodide."""
