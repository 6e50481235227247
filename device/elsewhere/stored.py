"""Small settings files."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from device.data_folder import StorageError

M = TypeVar("M", bound=BaseModel)


def load(path: Path, model: type[M]) -> M | None:
    try:
        return model.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValidationError):
        # Pydantic's own error quotes the file, which may hold a secret.
        raise StorageError(f"{path} is damaged, or from a newer Skulltray.") from None
