"""The Approximate page. Each module that defines an `ApproximateTab` adds a tab."""
