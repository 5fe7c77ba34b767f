"""`python -m streamparse` is the `streamparse` command."""

import sys

from streamparse.cli import main

sys.exit(main())
