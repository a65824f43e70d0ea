"""Finds what hearing needs, or says what is missing."""

from importlib.util import find_spec
from pathlib import Path

from doigt.board.remedies import install_voice
from doigt.errors import DeviceError
from doigt.language import _

MODEL_FILE = "embedding_model.onnx"


def find_model(folder: Path | None = None) -> Path:
    """The model in `folder`, or else in the package that carries it, which is never imported."""
    missing = [name for name in ("numpy", "onnxruntime", "soundfile") if not find_spec(name)]
    if folder is None:
        carrier = find_spec("openwakeword")
        if carrier and carrier.origin:
            folder = Path(carrier.origin).parent / "resources" / "models"
        else:
            missing.append("openwakeword")
    if missing or folder is None:
        cause = _("Hearing needs the voice extra (missing: {packages}).")
        raise DeviceError(f"{cause.format(packages=', '.join(missing))} {install_voice()}")
    model = folder.expanduser() / MODEL_FILE
    if not model.is_file():
        raise DeviceError(
            _(
                "The speech model is not at {path}. Install openwakeword 0.4.0, or set "
                "model_folder under [voice] in the settings to the folder that holds it."
            ).format(path=model)
        )
    return model
