"""The Analyse page. Each module that defines an `AnalyseTab` adds a tab."""
