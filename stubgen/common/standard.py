"""The names that Python itself takes, the same on every Python that we support."""

from __future__ import annotations

import builtins
import sys

_ADDED_OR_REMOVED = """
_android_support _apple_support _ast_unparse _bootsubprocess _colorize _compression
_crypt _hmac _interpchannels _interpqueues _interpreters _ios_support _msi
_opcode_metadata _py_warnings _pydatetime _pylong _pyrepl _remote_debugging _sha2
_sha256 _sha512 _suggestions _sysconfig _types _wmi _zstd aifc annotationlib asynchat
asyncore audioop cgi cgitb chunk compression crypt distutils imghdr imp lib2to3 mailcap
msilib nis nntplib ossaudiodev pipes smtpd sndhdr spwd sunau telnetlib uu xdrlib
"""
PARTLY_STANDARD_MODULES = frozenset(_ADDED_OR_REMOVED.split())
"""Those that some of Python 3.11 to 3.14 have, and others lack."""
STANDARD_MODULES = sys.stdlib_module_names | PARTLY_STANDARD_MODULES

_FROM_SITE = {"copyright", "credits", "exit", "help", "license", "quit"}
_NOT_EVERYWHERE = {"PythonFinalizationError", "WindowsError", "_IncompleteInputError"}
BUILTIN_NAMES = frozenset({*dir(builtins), *_FROM_SITE} - _NOT_EVERYWHERE)

LINE_LENGTH = 88
"""The default width of generated code, which is that of black and ruff."""
