import sys

from .app import make_app

make_app(dev="--dev" in sys.argv).run("Starter")
