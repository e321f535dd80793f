import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

SERVICES = yaml.safe_load((Path(__file__).parents[1] / "docker/compose.yaml").read_text())[
    "services"
]


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a shell")
@pytest.mark.parametrize(
    ("password", "cause"), [("salt/and/ink", "slash"), ("neo4j", "under 8"), ("salt $ ink*", "")]
)
def test_a_password_that_neo4js_image_will_refuse_is_named_first(password, cause):
    [check] = SERVICES["neo4j"]["depends_on"]
    script = SERVICES[check]["entrypoint"][-1].replace("$$", "$")
    command = [shutil.which("sh"), "-c", script]
    done = subprocess.run(command, env={"PASSWORD": password}, capture_output=True, text=True)
    assert done.returncode == bool(cause) and cause in done.stderr
