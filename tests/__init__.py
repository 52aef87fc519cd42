"""A regular package, because crapssim installs a `tests` of its own that would hide this one."""
