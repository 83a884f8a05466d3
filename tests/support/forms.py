"""Reading a page's forms as a browser would submit them."""

from html.parser import HTMLParser
from types import SimpleNamespace


class _FormReader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms = []
        self.select = None

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if tag == "form":
            self.forms.append(
                SimpleNamespace(action=attributes.get("action"), fields={}, names=set())
            )
        if not self.forms:
            return
        form, name, value = self.forms[-1], attributes.get("name"), attributes.get("value") or ""
        if name:
            form.names.add(name)
        is_tickable = attributes.get("type") in ("radio", "checkbox")
        if tag == "select":
            self.select = name
        elif (
            tag == "option"
            and self.select
            and ("selected" in attributes or self.select not in form.fields)
        ):
            form.fields[self.select] = value
        elif tag == "input" and name and ("checked" in attributes or not is_tickable):
            form.fields[name] = value

    def handle_endtag(self, tag):
        if tag == "select":
            self.select = None


def forms_of(response):
    reader = _FormReader()
    reader.feed(response.text)
    return reader.forms


def fill_in(client, page, **changes):
    """Submit a page's first form with these fields changed. In names, __ stands for a dash."""
    response = client.get(page) if isinstance(page, str) else page
    form = forms_of(response)[0]
    fields = form.fields | {name.replace("__", "-"): text for name, text in changes.items()}
    return client.post(form.action or response.request.full_path, data=fields)
