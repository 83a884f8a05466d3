"""The addresses by which other phones reach the app, and their square codes."""

from urllib.parse import urlsplit

from flask import request, url_for
from markupsafe import Markup

from companion.services.groups import find_group
from companion.web.addresses import is_loopback, phone_urls
from companion.web.context import config, group_id


def addresses_for_phones() -> list[str]:
    """The likeliest first."""
    urls = phone_urls(config())
    if not config().public_url and not is_loopback(urlsplit(request.host_url).hostname):
        urls = list(dict.fromkeys([request.host_url.rstrip("/"), *urls]))  # known to work
    return urls


def qr_code(url: str, title: str) -> Markup:
    import segno

    code = segno.make(url, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", title=title, svgclass="qr"))


def table_codes(numbers: list[int]) -> dict[int, Markup]:
    """A code for each club table, which invites a phone and opens that table's match."""
    token = find_group(group_id()).invitation
    return {
        n: qr_code(base + url_for("joining.accept", token=token, table=n), f"Code of table {n}")
        for base in addresses_for_phones()[:1]
        for n in numbers
    }
