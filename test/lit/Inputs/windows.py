"""Copies text from standard input as a Windows editor saves it: a byte-order mark, and CRLF."""

import sys

sys.stdout.buffer.write(b"\xef\xbb\xbf" + sys.stdin.buffer.read().replace(b"\n", b"\r\n"))
