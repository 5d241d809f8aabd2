import sys

from nordwand.cli import main

sys.exit(main())
