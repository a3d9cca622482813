"""Run every benchmark, or those named: python -m benchmarks [solvers tables pages hall uploads]"""

import subprocess
import sys

for name in sys.argv[1:] or ("solvers", "tables", "pages", "hall", "uploads"):
    print(f"\n## {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
