"""A real OpenSearch on the loopback address, from the conda environment that DOCSEP_OPENSEARCH names."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.e2e.server import wait_until


@contextmanager
def running_opensearch(environment, heap="512m"):
    """Yields its address. It refuses to run as root, so root runs it as nobody."""
    home, user = Path(environment, "libexec", "opensearch"), "nobody" if os.geteuid() == 0 else None
    (home / "plugins").mkdir(exist_ok=True)  # conda packs no empty folders
    with TemporaryDirectory() as scratch:
        config, log = shutil.copytree(home / "config", Path(scratch, "config")), Path(scratch, "output")
        options = (config / "jvm.options").read_text().splitlines()
        (config / "jvm.options").write_text("\n".join(line for line in options if "logs/" not in line))
        for path in (scratch, *Path(scratch).rglob("*")) if user else ():
            shutil.chown(path, user)
        settings = {
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": 0,
            "transport.port": 0,
            "path.data": f"{scratch}/data",
            "path.logs": f"{scratch}/logs",
            "cluster.routing.allocation.disk.threshold_enabled": "false",
        }
        variables = {
            "PATH": "/usr/bin:/bin",
            "OPENSEARCH_JAVA_HOME": f"{environment}/lib/jvm",
            "OPENSEARCH_PATH_CONF": str(config),
            "OPENSEARCH_TMPDIR": scratch,
            "OPENSEARCH_JAVA_OPTS": f"-Xms{heap} -Xmx{heap}",
        }
        command = [home / "bin" / "opensearch", *(f"-E{name}={value}" for name, value in settings.items())]
        with (
            log.open("w") as output,
            subprocess.Popen(command, env=variables, user=user, cwd=scratch, stdout=output, stderr=output) as process,
        ):
            try:
                wait_until(lambda: "into cluster_state" in log.read_text() or process.poll() is not None, 300)
                assert process.poll() is None, log.read_text()
                yield "http://" + re.search(r"HttpServerTransport.*publish_address \{(.*?)\}", log.read_text())[1]
            finally:
                process.kill()


@contextmanager
def refusing_address():
    """Of a port that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"
