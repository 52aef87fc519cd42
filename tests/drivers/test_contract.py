"""The contract suite, once for every installed driver."""

from drivers.contract import DriverContract
from drivers.registry import driver_names

for _name in driver_names():
    globals()[f"Test_{_name}"] = type(f"Test_{_name}", (DriverContract,), {"name": _name})
