"""Fits the prototypes that the table hears numbers by.

Each folder is named for its language, as in fr or fr-other, and holds WAV or FLAC files named
WORD_SPEAKER_TAKE. A word that is one digit is that number, and any other is a word to refuse.
"""

import sys
from argparse import ArgumentParser
from pathlib import Path

from rich.progress import track

from doigt.errors import BadInput, DoigtError
from doigt.files.atomic import write_output
from doigt.files.settings_loader import load_settings
from doigt.home import home
from doigt.voice.embedding import Embedder
from doigt.voice.fitting.clips import espeak_numbers, noises, read_clips
from doigt.voice.fitting.fit import check_enough, embed_calls, fit
from doigt.voice.model import find_model


def fit_folders(folders: list[Path], output: Path, espeak: bool, cache: Path | None) -> None:
    if not output.parent.is_dir():
        raise BadInput(f"There is no folder {output.parent}. Check the name.")
    embedder = Embedder(find_model(load_settings(home()).voice.model_folder))
    clips = [clip for folder in folders for clip in read_clips(folder)]
    check_enough(clips)
    if espeak:
        for language in sorted({clip.language for clip in clips if clip.number is not None}):
            clips += espeak_numbers(language)
    clips += noises()
    embedded = dict(track(embed_calls(clips, embedder, cache), "Listening", len(clips)))
    check_enough([clip for clip, rows in embedded.items() if len(rows)])
    prototypes = fit(embedded)
    write_output(output, prototypes.to_bytes())
    calls = sum(map(len, embedded.values()))
    print(f"{output}: {', '.join(prototypes.numbers)}, from {calls} simulated calls.")


def main() -> int:
    parser = ArgumentParser("python -m doigt.voice.fitting", description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--output", type=Path, default=Path("prototypes.safetensors"))
    parser.add_argument("--espeak", action="store_true", help="add espeak-ng's numbers")
    parser.add_argument("--cache", type=Path, help="a folder that keeps embeddings between runs")
    try:
        fit_folders(**vars(parser.parse_args()))
    except (DoigtError, OSError) as error:
        print(error, file=sys.stderr)
        return BadInput.exit_code
    return 0


if __name__ == "__main__":
    sys.exit(main())
