#!/usr/bin/env python
"""The checkout's twin of the installed `patience` command."""

from patience_site.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
