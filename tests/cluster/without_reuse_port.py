"""`manage.py` on a system that lacks SO_REUSEPORT, as Windows does."""

import socket
import sys
from pathlib import Path

if __name__ == "__main__":
    del socket.SO_REUSEPORT
    sys.path[0] = str(Path(__file__).resolve().parents[2])
    from config.cli import main

    main()
