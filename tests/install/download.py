"""Fetch one file of conda-forge as it is: download.py DIRECTORY SUBDIRECTORY/FILE."""

import asyncio
import os
import sys
from pathlib import Path

import rattler
from rattler.package_streaming import download_to_path

directory, name = Path(sys.argv[1]), sys.argv[2]
directory.mkdir(parents=True, exist_ok=True)
url = rattler.Channel("conda-forge").base_url + name
asyncio.run(download_to_path(rattler.Client(), url, directory / Path(name).name))
# rattler's worker threads can crash a finalising interpreter.
os._exit(0)
