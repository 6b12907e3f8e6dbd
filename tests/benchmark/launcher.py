"""Runs a command under caps, and prints its CPU seconds, peak bytes and exit status on standard error.

A child's peak memory starts at its parent's, so the parent has to be this small process and not the benchmark.
"""

import os
import resource
import sys

MEMORY_CAP = 2 << 30
CPU_CAP_SECONDS = 40

resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
resource.setrlimit(resource.RLIMIT_CPU, (CPU_CAP_SECONDS, CPU_CAP_SECONDS))
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
figures = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024, os.waitstatus_to_exitcode(status)
print("\n", *figures, file=sys.stderr)
