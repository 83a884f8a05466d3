"""Where phones can reach this computer. Found from its interfaces, without contacting anyone."""

from ipaddress import IPv4Address, ip_address

from companion.config import Config

EVERY_INTERFACE = "0.0.0.0"
_VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmenet", "vnic", "vbox", "lxc", "lxd"),
    *("tun", "utun", "tap", "tailscale", "wg", "zt", "ppp", "ipsec"),
)
_VIRTUAL_ON_WINDOWS = ("virtual", "hyper-v", "vpn")
_HOME_RANGES = ("192.168.", "10.", "172.")


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def own_url(config: Config) -> str:
    return _url("localhost" if config.host == EVERY_INTERFACE else config.host, config.port)


def phone_urls(config: Config) -> list[str]:
    """The addresses for phones, likeliest first. None if the app listens on loopback alone."""
    if config.public_url:
        return [config.public_url]
    if is_loopback(config.host):
        return []
    hosts = _network_addresses() if config.host == EVERY_INTERFACE else [config.host]
    return [_url(host, config.port) for host in hosts]


def _network_addresses() -> list[str]:
    import ifaddr

    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_ON_WINDOWS)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                elsewhere = [not str(address).startswith(prefix) for prefix in _HOME_RANGES]
                found.append((virtual, elsewhere, str(address)))
    return [address for *_, address in sorted(found)]


def _url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"
