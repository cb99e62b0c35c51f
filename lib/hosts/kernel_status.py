"""Keeps the kernel from announcing "busy" for a demo's frame. See docs/patches.md.

JupyterLab answers each change of status by laying out its toolbar and swapping its tab's icon,
which takes longer than the frame. "Idle" is still sent, since a slider's next move waits for it.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython

_quiet_comms: set[str] = set()


def never_busy_for(comm_ids: Iterable[str]) -> None:
    kernel = getattr(get_ipython(), "kernel", None)
    # Other kernels, such as Colab's, serve front ends that may count on both messages.
    if type(kernel).__name__ == "IPythonKernel" and hasattr(kernel, "_publish_status"):
        _quiet_comms.update(comm_ids)
        _patch(kernel)


@cache  # so that a kernel is patched once
def _patch(kernel: Any) -> None:
    usual = kernel._publish_status

    def publish_status(*args: Any, **keywords: Any) -> None:
        comm_id = kernel.get_parent("shell").get("content", {}).get("comm_id")
        # A call of any other form, as a later ipykernel might make, is passed on.
        if args != ("busy", "shell") or comm_id not in _quiet_comms:
            usual(*args, **keywords)

    kernel._publish_status = publish_status
