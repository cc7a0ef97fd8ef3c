"""Inference: a model is compiled to a factor graph, which is planned and run, or sampled."""
