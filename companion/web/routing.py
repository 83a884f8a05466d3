"""Parts of addresses, limited to what a database can look up."""

from flask import Flask
from werkzeug.routing import BaseConverter, IntegerConverter

TOKEN_PATTERN = r"[A-Za-z0-9_-]{1,64}"


class NumberConverter(IntegerConverter):
    regex = r"[0-9]{1,9}"


class TokenConverter(BaseConverter):
    regex = TOKEN_PATTERN


def init_app(app: Flask) -> None:
    app.url_map.converters.update(int=NumberConverter, token=TokenConverter)
