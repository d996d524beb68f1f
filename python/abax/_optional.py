"""NumPy, pandas and Dask are needed only by the calls that use them."""
import importlib
from typing import Any


def need(module: str) -> Any:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as missing:
        raise ModuleNotFoundError(f"this part of Abax needs {module}: pip install {module}",
                                  name=module) from missing
