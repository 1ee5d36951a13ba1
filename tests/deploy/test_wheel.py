import re
import sys

from tests.support.servers import wait_for
from tests.support.stacks import ROOT, Embedded
from tests.support.visitor import Visitor


def test_a_wheel_serves_the_site_outside_the_checkout(tmp_path):
    environment = tmp_path / "venv"
    with Embedded(tmp_path, [environment / "bin/patience", "up"]) as site:
        site.run("uv", "build", "--wheel", "--out-dir", tmp_path, ROOT)
        site.run("uv", "venv", "--python", sys.executable, environment)
        locked = site.run(
            "uv", "export", "--project", ROOT, "--frozen", "--no-emit-project", "--no-hashes"
        )
        (tmp_path / "locked.txt").write_text(locked.stdout)
        (wheel,) = tmp_path.glob("*.whl")
        site.run("uv", "pip", "install", "--python", environment, "-c", "locked.txt", wheel)

        player = Visitor(site.start())
        wait_for(lambda: player.get("/play/roosevelt/").ok, what="the starter catalogue")
        page = player.get("/play/roosevelt/").text
        assert "data-card" in page
        assets = set(re.findall(r'"(/static/[^"#]+)', page))
        assert assets
        assert all(player.get(address).ok for address in assets)
