# WhiteNoise ships no types. These cover what the app uses.
from typing import Any
from wsgiref.types import WSGIApplication

class WhiteNoise:
    def __init__(self, application: WSGIApplication, **options: Any) -> None: ...
    def __call__(self, environ: Any, start_response: Any) -> Any: ...
