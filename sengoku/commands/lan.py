"""How other devices on the local network can reach this machine, for `serve --lan`."""

import io
import ipaddress
import platform
import re
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import segno

ROUTES = Path("/proc/net/route")
TUNNELS = ("tun", "utun", "tap", "ppp", "tailscale", "wg", "zt")
BRIDGES = ("docker", "podman", "cni", "lxc", "lxd", "br-", "bridge", "veth", "virbr", "vmnet", "vbox")
# segno draws the light squares as ink, which is the wrong way round unless the ink is white on black.
WHITE_ON_BLACK, PLAIN = "\x1b[38;5;231;48;5;16m", "\x1b[0m"
WSL_FIREWALL = """\
On WSL2, Windows must let the port in. Run this once, in PowerShell as an administrator:

    New-NetFirewallHyperVRule -Name Sengoku -DisplayName Sengoku -Direction Inbound -Protocol TCP \
-LocalPorts {port} -VMCreatorId '{{40E0AC32-46A5-438A-A0B2-2B479E8F2E90}}'
"""
WSL_UNREACHABLE = """\
Other devices cannot reach this WSL2 yet, since Windows keeps it on a network of its own.
On Windows 11, put these lines in the file .wslconfig in your Windows user folder,
run `wsl --shutdown`, and start Sengoku again:

    [wsl2]
    networkingMode=mirrored
"""


def lan_address() -> str | None:
    """Return the default route's address, unless that is a VPN. With no such route, return the likeliest."""
    if _is_hidden_by_wsl():
        return None
    routed, states = _default_adapters(), psutil.net_if_stats()
    found = [
        (
            name.startswith(TUNNELS),
            routed.index(name) if name in routed else len(routed),
            name.startswith(BRIDGES),
            not address.is_private,
            address.is_link_local,
            str(address),
        )
        for name, entries in psutil.net_if_addrs().items()
        # WSL2 gives its loopback adapter a private address too.
        if name not in ("lo", "lo0") and (name not in states or states[name].isup)
        for entry in entries
        if entry.family == socket.AF_INET and not (address := ipaddress.ip_address(entry.address)).is_loopback
    ]
    return min(found)[-1] if found else None


def announce(url: str, port: int) -> None:
    if _is_hidden_by_wsl():
        print(WSL_UNREACHABLE)
    elif not url:
        print("This machine is on no network, so other devices cannot reach it yet.")
    else:
        print(f"Other devices on this network can open {url}/")
        segno.make_qr(f"{url}/").terminal(code := io.StringIO(), compact=True)
        with suppress(UnicodeEncodeError):
            print("\n".join(WHITE_ON_BLACK + line + PLAIN for line in code.getvalue().splitlines()))
        if _is_wsl2():
            print(WSL_FIREWALL.format(port=port))


def _default_adapters() -> list[str]:
    """List the adapters with a default route, the preferred one first. No packet is sent."""
    try:
        rows = [line.split() for line in ROUTES.read_text().splitlines()[1:]]
    except OSError:
        return re.findall(r"interface: (\S+)", _output("/sbin/route", "-n", "get", "default"))  # macOS
    defaults = [(int(row[6]), row[0]) for row in rows if row[1] == row[7] == "00000000"]
    return [name for _metric, name in sorted(defaults)]


def _is_wsl2() -> bool:
    return "microsoft-standard" in platform.release().lower()


def _is_hidden_by_wsl() -> bool:
    # A WSL2 that is too old to have this program is too old to be mirrored.
    return _is_wsl2() and _output("wslinfo", "--networking-mode").strip() not in ("mirrored", "bridged")


def _output(*command: str) -> str:
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=5).stdout
    return ""
