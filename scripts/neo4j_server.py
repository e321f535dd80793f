"""Run Neo4j Community from its Maven Central jars, on loopback. It needs Java 17 or 21 and Maven.

python scripts/neo4j_server.py [--home DIR] [--port 7687] [--browser 7474]

BIBGRAPH_NEO4J_RELEASE names another release, here and for the tests. Those that are numbered by
year, such as 2026.10.2, need Java 21 or later, first on the PATH.
"""

import argparse
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

RELEASE = os.environ.get("BIBGRAPH_NEO4J_RELEASE") or "5.26.30"
SERVER = f"org.neo4j:neo4j:{RELEASE}"
BY_YEAR = not RELEASE.startswith("5.")
MAIN = "org.neo4j.server." + ("Neo4jCommunity" if BY_YEAR else "CommunityEntryPoint")
BROWSER = "org.neo4j.client:neo4j-browser:5.24.0"  # the last that Maven Central has
START_SECONDS = 240
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "bibgraph"

# Maven Central lacks parquet-floor, which only the import of Parquet files needs.
POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>bibgraph</groupId><artifactId>neo4j-server</artifactId><version>1</version>
<dependencies><dependency>
<groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version>
<exclusions><exclusion><groupId>*</groupId><artifactId>parquet-floor</artifactId></exclusion>
</exclusions></dependency></dependencies></project>"""

JAVA_OPTIONS = [
    f"--add-opens=java.base/{p}=ALL-UNNAMED" for p in ("java.nio", "java.io", "sun.nio.ch")
]
# A short-lived server spends less on compiling and collecting than it would gain from them.
QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]


def missing_tool() -> str | None:
    """Why no server can be started here, if none can."""
    needed = ["java"] if _cached(SERVER).is_dir() else ["java", "mvn"]
    missing = [tool for tool in needed if not shutil.which(tool)]
    return f"Neo4j needs {' and '.join(missing)} on the PATH" if missing else None


def _cached(artifact: str) -> Path:
    return CACHE / "-".join(artifact.split(":")[1:])


def jars(artifact: str) -> Path:
    """The folder of an artifact's jars, which Maven fills on first use."""
    folder = _cached(artifact)
    if not folder.is_dir():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as work:
            Path(work, "pom.xml").write_text(POM.format(*artifact.split(":")), "utf-8")
            goal = ["dependency:copy-dependencies", "-DoutputDirectory=lib"]
            subprocess.run([shutil.which("mvn") or "mvn", "-q", "-B", *goal], cwd=work, check=True)
            if not folder.is_dir():
                Path(work, "lib").rename(folder)
    return folder


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@dataclass
class Server:
    """One server with its data under ``home``. It can be stopped and started again."""

    home: Path
    port: int = field(default_factory=free_port)
    browser_port: int = 0  # 0: no Browser
    megabytes: int = 0  # of heap and of page cache; 0: a small server that starts quickly
    settings: dict[str, str] = field(default_factory=dict)  # further lines of neo4j.conf
    process: subprocess.Popen[bytes] | None = None

    @property
    def uri(self) -> str:
        return f"bolt://127.0.0.1:{self.port}"

    def start(self) -> None:
        conf, log = self.home / "conf", self.home / "console.log"
        conf.mkdir(parents=True, exist_ok=True)
        settings = {
            "server.default_listen_address": "127.0.0.1",
            "server.bolt.listen_address": f"127.0.0.1:{self.port}",
            "server.bolt.advertised_address": f"127.0.0.1:{self.port}",
            "server.http.enabled": "true" if self.browser_port else "false",
            "server.http.listen_address": f"127.0.0.1:{self.browser_port}",
            "server.memory.pagecache.size": f"{self.megabytes or 256}m",
            "dbms.security.auth_enabled": "false",
            "dbms.usage_report.enabled": "false",
            "client.allow_telemetry": "false",
            "db.tx_log.preallocate": "false",
            **({"db.query.default_language": "CYPHER_25"} if BY_YEAR else {}),  # as Neo4j ships
        } | self.settings
        lines = (f"{name}={value}\n" for name, value in settings.items())
        (conf / "neo4j.conf").write_text("".join(lines), "utf-8")
        sizing = [f"-Xmx{self.megabytes}m"] if self.megabytes else ["-Xmx1g", *QUICK_START]
        artifacts = [SERVER, BROWSER] if self.browser_port else [SERVER]
        classes = os.pathsep.join(str(jars(artifact) / "*") for artifact in artifacts)
        command = ["java", *JAVA_OPTIONS, *sizing, "-cp", classes]
        command += [MAIN, "--console-mode"]
        command += [f"--home-dir={self.home}", f"--config-dir={conf}"]
        with log.open("wb") as output:
            self.process = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT)
        deadline = time.monotonic() + START_SECONDS
        while b"Started." not in log.read_bytes():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"Neo4j did not start:\n{log.read_text('utf-8')[-2000:]}")
            time.sleep(0.1)

    def stop(self) -> None:
        if self.process:
            self.process.terminate()
            self.process.wait()

    def kill(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description="Run Neo4j Community on loopback until Ctrl-C.")
    parser.add_argument("--home", type=Path, help="where the data stays (default: thrown away)")
    parser.add_argument("--port", type=int, default=0, help="Bolt port (default: a free one)")
    parser.add_argument("--browser", type=int, default=0, metavar="PORT", help="serve Browser too")
    parser.add_argument("--megabytes", type=int, default=0, help="heap and page cache, each")
    options = parser.parse_args()
    if reason := missing_tool():
        sys.exit(reason)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as scratch:
        home = (options.home or Path(scratch)).resolve()
        server = Server(home, options.port or free_port(), options.browser, options.megabytes)
        try:
            server.start()
            print(f"export NEO4J_URI={server.uri}", flush=True)
            if options.browser:
                print(f"# Browser: http://127.0.0.1:{options.browser}/browser/", flush=True)
            assert server.process
            server.process.wait()
        except KeyboardInterrupt:
            pass
        except RuntimeError as error:
            sys.exit(str(error))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
