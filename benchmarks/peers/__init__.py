"""bnviz, pyAgrum and pgmpy side by side: `python -m benchmarks.peers`."""

import warnings

warnings.filterwarnings("ignore", module="pgmpy")
