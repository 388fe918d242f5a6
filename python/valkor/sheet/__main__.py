"""Runs vlksheet as `python -m valkor.sheet`."""

import sys

from valkor.sheet.command import main

sys.exit(main())
