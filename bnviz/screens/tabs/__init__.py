"""The machinery of the pages that have tabs: Probability, Approximate and Analyse."""
