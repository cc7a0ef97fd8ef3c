"""bnviz, pyAgrum and pgmpy side by side: `python -m benchmarks.peers`."""

import os
import warnings

# On a busy machine pyAgrum's spinning threads make it up to twenty times slower than it need be.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")
warnings.filterwarnings("ignore", module="pgmpy")
