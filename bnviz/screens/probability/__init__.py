"""The Probability page. Each module that defines a `ProbabilityTab` adds a tab."""
