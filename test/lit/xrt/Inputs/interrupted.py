"""interrupted.py COMMAND...: the command is interrupted, and the process that it prints ends."""

import signal
import subprocess
import sys

import psutil

# The pipe closes only when the program has ended too.
done = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, timeout=120,
                      preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
assert done.returncode == -signal.SIGINT, done.returncode
try:
    program = psutil.Process(int(done.stdout))
    if program.status() != psutil.STATUS_ZOMBIE:
        program.wait(timeout=60)
except psutil.NoSuchProcess:
    pass
