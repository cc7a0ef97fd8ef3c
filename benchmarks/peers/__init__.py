"""bnviz, pyAgrum and pgmpy side by side: `python -m benchmarks.peers [--task TASK] [NETWORK...]`."""
