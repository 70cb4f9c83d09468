"""The command runs this file by its path, with whichever Python it finds."""

import os
import sys

if sys.version_info < (3, 9):  # noqa: UP036
    sys.exit("it is older than Python 3.9")

sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.dirname(__file__))))
from cudashim.reader.command import main  # noqa: E402

main()
