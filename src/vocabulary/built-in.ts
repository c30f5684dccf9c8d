import { wordSet } from './word-set.js';

/** The top-level modules of Python 3.11 to 3.14, and those that nearly any installation has. */
export const STANDARD_LIBRARY = wordSet(`
  abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop
  base64 bdb binascii bisect builtins bz2 calendar cgi cgitb chunk cmath cmd code codecs codeop
  collections colorsys compileall compression concurrent configparser contextlib contextvars copy
  copyreg cProfile crypt csv ctypes curses dataclasses datetime dbm decimal difflib dis distutils
  doctest email encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch
  fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib
  heapq hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json
  keyword lib2to3 linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap
  modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path numbers
  opcode operator optparse os ossaudiodev pathlib pdb pickle pickletools pip pipes pkg_resources
  pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile
  pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter
  runpy sched secrets select selectors setuptools shelve shlex shutil signal site smtpd smtplib
  sndhdr socket socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl stat statistics
  string stringprep struct subprocess sunau symtable sys sysconfig syslog tabnanny tarfile
  telnetlib tempfile termios textwrap this threading time timeit tkinter token tokenize tomllib
  trace traceback tracemalloc tty turtle turtledemo types typing typing_extensions unicodedata
  unittest urllib uu uuid venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib
  xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`);

/** Node's modules, and those that a runtime or framework brings along. */
export const NODE_MODULES = wordSet(`
  assert async_hooks buffer child_process cluster console constants crypto dgram
  diagnostics_channel dns domain events fs http http2 https inspector module net os path perf_hooks
  process punycode querystring readline repl stream string_decoder timers tls trace_events tty url
  util v8 vm wasi worker_threads zlib bun k6 meteor vscode server-only client-only`);

/** What pnpm, Yarn and Bun do themselves, and words that follow their names in prose. */
export const PACKAGE_MANAGER_COMMANDS = wordSet(`
  access add approve-builds audit autoclean bin cache cat-file cat-index catalog check ci completion
  config constraints create dedupe deploy deprecate dist-tag dlx docs doctor env exec explain fetch
  find-hash generate-lock-entry global help i ignored-builds import info init install install-test it
  licenses link list ll ln login logout ls node npm outdated owner pack patch patch-commit
  patch-remove ping pkg plugin pm policies prune publish rb rebuild remove repl rm root search
  self-update server set setup stage store tag team un uninstall unlink unplug unpublish up update
  upgrade upgrade-interactive version versions view whoami why workspace workspaces x
  and berry classic is lockfile monorepo or`);
