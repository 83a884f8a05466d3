import ifaddr

from companion.config import Config
from companion.web.addresses import own_url, phone_urls


def test_the_likeliest_address_comes_first(tmp_path, monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "VirtualBox Host-Only Adapter": "192.168.56.1",
        "eth0": "10.0.0.5",
        "eth1": "169.254.3.3",
        "wlan0": "192.168.1.20",
    }
    adapters = [
        ifaddr.Adapter(
            name, name, [ifaddr.IP(ip, 24, name), ifaddr.IP(("fe80::1", 0, 0), 64, name)]
        )
        for name, ip in interfaces.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    config = Config(tmp_path, host="0.0.0.0", port=1)
    assert own_url(config) == "http://localhost:1"
    assert phone_urls(config) == [
        f"http://{ip}:1" for ip in ("192.168.1.20", "10.0.0.5", "192.168.56.1", "172.17.0.1")
    ]


def test_on_loopback_the_page_says_that_phones_cannot_connect(client):
    assert "Phones cannot reach the app" in client.read("/invite")
