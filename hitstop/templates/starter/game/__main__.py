import sys

from platformdirs import user_data_path

from .app import make_app

save_file = user_data_path(__package__, appauthor=False) / "continue.save"
make_app(dev="--dev" in sys.argv, save_file=save_file).run("Starter")
