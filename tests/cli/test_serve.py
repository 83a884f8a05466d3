import re
import socket

from companion.cli import serve


def test_a_busy_port_names_the_option(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run(f"--host 127.0.0.1 --port {taken.getsockname()[1]} --no-browser")
    assert (result.status, "choose another port with --port" in result.err) == (2, True)


def test_by_default_it_serves_the_home_network_and_prints_a_code(run, monkeypatch):
    asked = []

    def listen_on_loopback_instead(settings):
        asked.append((settings.host, settings.port))
        return socket.create_server(("127.0.0.1", 0))

    monkeypatch.setattr(serve, "_listen", listen_on_loopback_instead)
    monkeypatch.setattr(serve, "_has_screen", lambda: False)
    monkeypatch.setattr("companion.web.server.serve", lambda *_: None)
    monkeypatch.setattr(
        "companion.web.addresses._network_addresses", lambda: ["192.0.2.1", "192.0.2.2"]
    )
    printed = run("").out
    assert asked == [("0.0.0.0", 8270)]
    assert re.search(
        r"█.*go to http://192.0.2.1:\d+ and type the code \w{6}.*try http://192.0.2.2",
        printed,
        re.S,
    )
