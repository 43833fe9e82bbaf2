"""`python -m manimgx` is the command line."""

import sys

from manimgx.cli import main

sys.exit(main())
