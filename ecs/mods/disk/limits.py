"""How large a mod may be. Each limit is checked before the work that it bounds."""

MIB = 2**20

FILES = 10_000
TEXT_BYTES = 4 * MIB
FILE_BYTES = 64 * MIB
MOD_BYTES = 512 * MIB
FOLDER_DEPTH = 16
TOML_DEPTH = 32
IMAGE_SIDE = 4096
MOD_PIXELS = 8 * IMAGE_SIDE**2
MOD_SOUND_SECONDS = 1200
MOD_SOUND_SAMPLES = 2**28  # those seconds in stereo at 96 kHz, with room to spare
# So that no product or quotient of a few numbers from data overflows.
LEAST_NUMBER, MOST_NUMBER = 1e-9, 1e9
