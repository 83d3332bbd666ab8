"""Sound files, made to order."""

import io

import numpy as np
import soundfile


def tone(rate, seconds, hertz=1000):
    """In stereo, at half of full scale."""
    wave = 0.5 * np.sin(2 * np.pi * hertz * np.arange(round(rate * seconds)) / rate)
    return np.stack([wave, wave], axis=1)


def encoded(samples, rate, container, subtype=None):
    data = io.BytesIO()
    with soundfile.SoundFile(data, "w", rate, samples.shape[1], subtype, format=container) as file:
        for start in range(0, len(samples), 8192):  # the Vorbis encoder keeps a write on its stack
            file.write(samples[start : start + 8192])
    return data.getvalue()
