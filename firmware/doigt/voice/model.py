"""The speech model's file: fetching it from the hub, finding it and reading it."""

import logging
import shutil
from contextlib import suppress
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from doigt.board.remedies import install_voice
from doigt.board.system import is_installed
from doigt.errors import DeviceError
from doigt.files.atomic import write_atomically
from doigt.files.refusals import writing
from doigt.home import home
from doigt.language import _

if TYPE_CHECKING:
    from doigt.voice.spectrum import Floats

REPOSITORY = "openai/whisper-tiny"
REVISION = "169d4a4341b33bc18d8881c4b69c2e104e1cc0af"
MODEL_FILE = "model.safetensors"

# Of the encoder's tensors, so that it holds for the hub's whole file and for the part that we keep.
_CHECKSUM = "e683a81ee6b5a982a7ab1e82b432eb783651e4976754a23d078e9a9a16611e64"
_ENCODER = "model.encoder."


def model_folder_in(home: Path) -> Path:
    return home / "model"


def find_model(folder: Path | None = None) -> Path:
    """The model's file in `folder`, or else in doigt's own. Raises DeviceError."""
    _require("numpy", "safetensors", "soundfile", "threadpoolctl")
    model = (folder or model_folder_in(home())).expanduser() / MODEL_FILE
    if not model.is_file():
        cause = _("The speech model is not at {path}.").format(path=model)
        raise DeviceError(f"{cause} {_remedy(model)}")
    return model


def read_weights(model: Path) -> "dict[str, Floats]":
    """The encoder's tensors, checked."""
    if weights := _checked_weights(model):
        return weights
    cause = _("{path} is damaged or is not the speech model.").format(path=model)
    raise DeviceError(f"{cause} {_remedy(model)}")


def fetch_model(folder: Path) -> Path:
    """Downloads the model unless it is there, and keeps only its encoder: 33 MB of 151."""
    _require("huggingface_hub", "numpy", "safetensors")
    from safetensors.numpy import save

    model = folder / MODEL_FILE
    if _checked_weights(model):
        return model
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        # Always the same name, so that the next try clears away what a power cut left.
        scratch = folder / ".download"
        try:
            weights = _checked_weights(_download(scratch))
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
        if weights is None:
            raise DeviceError(_("The speech model was damaged on its way here. Fetch it again."))
        write_atomically(model, save({_ENCODER + name: each for name, each in weights.items()}))
    return model


def _download(folder: Path) -> Path:
    from huggingface_hub import hf_hub_download

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # or each retry is reported
    try:
        return Path(
            hf_hub_download(
                REPOSITORY, MODEL_FILE, revision=REVISION, local_dir=folder, token=False
            )
        )
    except Exception as error:  # The hub's errors and its HTTP client's share no narrower base.
        raise DeviceError(
            _(
                "The speech model could not be downloaded from huggingface.co ({cause}). "
                "Check the connection and that 200 MB are free, then fetch it again."
            ).format(cause=type(error).__name__)
        ) from error


def _checked_weights(model: Path) -> "dict[str, Floats] | None":
    """The encoder's tensors, or None if the file is missing, damaged or another model."""
    from safetensors import SafetensorError, safe_open

    # Another model may hold a type of number that numpy lacks, which is a TypeError.
    with suppress(OSError, SafetensorError, TypeError), safe_open(model, "np") as file:
        names = sorted(name for name in file.keys() if name.startswith(_ENCODER))  # noqa: SIM118
        weights = {name.removeprefix(_ENCODER): file.get_tensor(name) for name in names}
        checksum = sha256()
        for name, tensor in weights.items():
            checksum.update(name.encode())
            checksum.update(tensor)
        if checksum.hexdigest() == _CHECKSUM:
            return weights
    return None


def _remedy(model: Path) -> str:
    if model.parent == model_folder_in(home()):
        return install_voice() if is_installed() else _("Run `doigt listen --fetch`.")
    advice = _(
        "Put {file} of {repository} in that folder, or else remove model_folder under [voice] "
        "from the settings and run `doigt listen --fetch`."
    )
    return advice.format(file=MODEL_FILE, repository=REPOSITORY)


def _require(*packages: str) -> None:
    if missing := [name for name in packages if not find_spec(name)]:
        cause = _("Hearing needs the voice extra (missing: {packages}).")
        raise DeviceError(f"{cause.format(packages=', '.join(missing))} {install_voice()}")
