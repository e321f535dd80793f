"""An HTML page in one file, which may run only its own script and reach no network."""

from base64 import b64encode
from hashlib import sha256
from html import escape

_PAGE = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
{body}<script>{script}</script>
</body>
</html>
"""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-{}'"


def offline_page(title: str, body: str, style: str, script: str) -> str:
    policy = _POLICY.format(b64encode(sha256(script.encode()).digest()).decode())
    return _PAGE.format(policy=policy, title=escape(title), style=style, body=body, script=script)
