import sys

from zidara_vtt.cli import main

if __name__ == "__main__":
    sys.exit(main())
