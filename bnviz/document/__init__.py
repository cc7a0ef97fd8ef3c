"""A network together with the work on it: evidence, scenarios, checks, a lesson and homework."""
