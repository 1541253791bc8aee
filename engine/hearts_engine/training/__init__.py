"""Self-play training of the networks behind ``hard``. All but ``plan`` needs PyTorch."""
