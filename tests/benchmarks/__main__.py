import importlib
import os
import platform
import sys

PARTS = ["sliders", "lessons", "maths", "tables", "homework", "startup", "web"]

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no part {unknown.pop()!r}. Choose from: {', '.join(PARTS)}.")
print(platform.system(), platform.machine(), f"{os.cpu_count()} cores,", platform.python_version())
for part in sys.argv[1:] or PARTS:
    importlib.import_module(f"{__package__}.{part}").main()
