"""The command runs this file by its path, with whichever Python it finds."""

import os
import sys

if sys.version_info < (3, 9):  # noqa: UP036
    sys.stderr.write(
        "cudashim: install needs Python 3.9 or later, and " + sys.executable + " is older. "
        "Put a newer python3 first on PATH\n"
    )
    sys.exit(2)

sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.dirname(__file__))))
from cudashim.install.command import main  # noqa: E402

# py-rattler's worker threads can crash a finalising interpreter.
os._exit(main(sys.argv[1:]))
