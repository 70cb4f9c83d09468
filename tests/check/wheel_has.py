"""wheel_has.py LIST: each line is a requirement and a file. Names those that pip would not bring.

NVIDIA's wheels take gigabytes, so this fetches only the end of each, where a zip lists its files.
"""

import io
import json
import re
import subprocess
import sys
import urllib.request
import zipfile
from pathlib import Path

PIP = "-m pip install -qq --dry-run --no-deps --ignore-installed --use-feature=fast-deps --report -"


def project_of(requirement):
    return re.split("[<=>]", requirement)[0]


def files_at(url):
    with urllib.request.urlopen(urllib.request.Request(url, method="HEAD")) as head:
        start = max(0, int(head.headers["Content-Length"]) - 200_000)
    request = urllib.request.Request(url, headers={"Range": f"bytes={start}-"})
    with urllib.request.urlopen(request) as end:
        return zipfile.ZipFile(io.BytesIO(end.read())).namelist()


wanted = [line.split() for line in Path(sys.argv[1]).read_text().splitlines()]
files = {}
# One call of pip can take only one version of a project.
while batch := {project_of(name): name for name, _ in wanted if name not in files}:
    report = subprocess.check_output([sys.executable, *PIP.split(), *batch.values()])
    for wheel in json.loads(report)["install"]:
        project = wheel["metadata"]["name"].replace("_", "-").lower()
        files[batch[project]] = files_at(wheel["download_info"]["url"])
for name, file in wanted:
    if file not in files[name]:
        print(f"{name} has no {file}, but", *(each for each in files[name] if ".so" in each))
