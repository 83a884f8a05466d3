"""Work that no tap should wait for."""

from collections.abc import Callable
from datetime import date
from threading import Thread

from flask import Flask, current_app, request

from companion.services.errors import RefusedError
from companion.storage.backups import make_daily_backup
from companion.storage.faults import explain
from companion.web.context import config, local_today


def init_app(app: Flask) -> None:
    backed_up: set[date] = set()

    @app.before_request
    def back_up_on_first_change_of_day() -> None:
        settings = config()
        if request.method == "POST" and settings.daily_backups and local_today() not in backed_up:
            backed_up.add(local_today())
            run_in_background("The daily backup", lambda: make_daily_backup(settings))


def run_in_background(name: str, work: Callable[[], object]) -> None:
    context, logger = current_app.app_context(), current_app.logger

    def run() -> None:
        try:
            with context:
                work()
        except Exception as error:
            message = str(error) if isinstance(error, RefusedError) else explain(error)
            logger.error("%s failed. %s", name, message or "", exc_info=message is None)

    Thread(target=run, name=name, daemon=True).start()
