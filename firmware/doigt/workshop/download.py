"""Downloads a file and checks its hash. An error names the true cause of a failure."""

import hashlib
import ssl
from http import HTTPStatus
from http.client import HTTPException
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import urlopen

import truststore

from doigt.errors import DeviceError
from doigt.language import _

_PATIENCE_S = 60
_TRIES = 3  # a card takes some 170 files, and a school's Wi-Fi will drop one of them


class _Damaged(Exception):
    pass


def download(url: str, sha256: str | None = None) -> bytes:
    """Raises DeviceError."""
    # The system's certificates: Python on macOS has none, and a school's proxy adds its own.
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    for _attempt in range(_TRIES):
        try:
            with urlopen(url, timeout=_PATIENCE_S, context=context) as answer:
                content: bytes = answer.read()
            if sha256 not in (None, hashlib.sha256(content).hexdigest()):
                raise _Damaged
            return content
        except (OSError, HTTPException, _Damaged) as error:
            failure = error
    raise DeviceError(_explained(url, failure))


def _explained(url: str, error: Exception) -> str:
    cause = error.reason if type(error) is URLError else error
    if isinstance(cause, _Damaged):
        message = _(
            "{url} does not match the hash in its index. Try again in an hour, or on another "
            "network."
        )
    elif isinstance(cause, HTTPError) and cause.code == HTTPStatus.NOT_FOUND:
        message = _("{host} no longer has {url}. Try again in an hour, or with a newer doigt.")
    elif isinstance(cause, HTTPError):
        message = _("{host} refused a download ({cause}). Try again later, or on another network.")
    elif isinstance(cause, ssl.SSLCertVerificationError):
        message = _(
            "The certificate of {host} is not trusted ({cause}). Check this computer's date, and "
            "sign in to the network if it asks you to."
        )
    else:
        message = _("The connection to {host} failed ({cause}). Check the internet connection.")
    return message.format(url=url, host=urlsplit(url).hostname, cause=cause)
