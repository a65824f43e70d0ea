"""Fits the prototypes that the table hears numbers by.

Each folder is named for its language, as in fr or fr-other, and holds WAV or FLAC files named
WORD_SPEAKER_TAKE. A word that is one digit is that number, and any other is a word to refuse.
"""

import sys
from argparse import ArgumentParser
from pathlib import Path
from subprocess import CalledProcessError

from rich.progress import track

from doigt.errors import BadInput, DoigtError
from doigt.voice.embedding import Embedder
from doigt.voice.model import find_model
from tools.fit_prototypes.clips import gather_clips
from tools.fit_prototypes.fit import embed_calls, fit, to_bytes


def main() -> int:
    parser = ArgumentParser("python -m tools.fit_prototypes", description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--output", type=Path, default=Path("prototypes.safetensors"))
    parser.add_argument("--espeak", action="store_true", help="add espeak-ng's numbers")
    arguments = parser.parse_args()
    if not arguments.output.parent.is_dir():
        parser.error(f"there is no folder {arguments.output.parent}")
    try:
        clips = gather_clips(arguments.folders, arguments.espeak)
        embedded = track(embed_calls(clips, Embedder(find_model())), "Listening", len(clips))
        arguments.output.write_bytes(to_bytes(fit(dict(embedded))))
    except (DoigtError, OSError, CalledProcessError) as error:
        print(error, file=sys.stderr)
        return BadInput.exit_code
    return 0


if __name__ == "__main__":
    sys.exit(main())
