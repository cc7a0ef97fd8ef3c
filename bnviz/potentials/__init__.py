"""What a step of inference computes with: each kind of potential, and its algebra."""
