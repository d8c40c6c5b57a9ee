"""How much of the machine this process may use, within its container and its `ulimit -v`."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

import psutil

# Twice a thread's stack and allocation arena, as the memo may take half of the address space.
ADDRESS_SPACE_PER_THREAD = 160 << 20
LIMIT_FILES = {"": "memory.max", "memory": "memory.limit_in_bytes"}  # Versions 2 and 1.


def usable_cores() -> int:
    """How many threads to run by default."""
    from loky import cpu_count

    return max(min(int(cpu_count()), free_address_space() // ADDRESS_SPACE_PER_THREAD), 1)


def usable_memory() -> int:
    """The machine's memory in bytes, or the lowest limit that is set on this process."""
    return min(int(psutil.virtual_memory().total), _address_space(), *cgroup_limits(Path("/")))


def resident_memory() -> int:
    """The bytes that this process holds now."""
    return int(psutil.Process().memory_info().rss)


def free_address_space() -> int:
    """The bytes that can still be reserved. Pages that are never touched count too."""
    return max(_address_space() - int(psutil.Process().memory_info().vms), 0)


def cgroup_limits(root: Path) -> Iterator[int]:
    """The memory limits of this process's control groups and their parents, on Linux."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            if controllers in LIMIT_FILES:
                path = PurePosixPath(group)
                for folder in (path, *path.parents):
                    file = root / f"sys/fs/cgroup/{controllers}{folder}" / LIMIT_FILES[controllers]
                    with suppress(OSError, ValueError):  # No such file, or no limit.
                        yield int(file.read_text())


def _address_space() -> int:
    limit = psutil.Process().rlimit(psutil.RLIMIT_AS)[0] if hasattr(psutil, "RLIMIT_AS") else -1
    return int(limit) if limit >= 0 else sys.maxsize
