"""Work that no tap should wait for."""

from collections.abc import Callable
from datetime import datetime

from flask import Flask, current_app, request

from companion.services.errors import RefusedError
from companion.storage import backups
from companion.storage.errors import explain
from companion.web.context import config
from companion.web.edition import current_edition


def init_app(app: Flask) -> None:
    last_hour: datetime | None = None

    @app.before_request
    def back_up_on_first_change_of_day() -> None:
        """It looks again in each hour of use, so that a backup that failed is made good."""
        nonlocal last_hour
        settings = config()
        if request.method != "POST" or not settings.daily_backups:
            return
        hour = backups.local_time().replace(minute=0, second=0, microsecond=0)
        if hour != last_hour:
            last_hour = hour
            run_in_background("The daily backup", lambda: backups.make_daily_backup(settings))


def run_in_background(name: str, work: Callable[[], object]) -> None:
    context, logger = current_app.app_context(), current_app.logger

    def run() -> None:
        try:
            with context:
                work()
        except Exception as error:
            message = str(error) if isinstance(error, RefusedError) else explain(error)
            logger.error("%s failed. %s", name, message or "", exc_info=message is None)

    current_edition().start_work(name, run)
